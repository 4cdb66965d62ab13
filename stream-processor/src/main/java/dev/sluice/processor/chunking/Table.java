package dev.sluice.processor.chunking;

import dev.sluice.core.parsing.Block;
import dev.sluice.processor.chunking.Scale.Weighed;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/// Turns rows into lines that stand under their table's header in every chunk. It holds back the first rows of a table,
/// to tell the header from the title rows above it.
final class Table {
    private static final int ROWS_SEEN = 24;
    private static final int MAX_TITLE_ROWS = 12;
    private static final int MAX_NAME_CHARS = 120;
    private static final String CELL_SEPARATOR = " | ";

    private final Scale scale;
    private final Packer packer;
    private final List<Block.Row> first = new ArrayList<>();
    private boolean settled;
    private List<String> names = List.of();
    private Weighed header = Weighed.NOTHING;
    private Gap gap = Gap.PARAGRAPH;

    Table(Scale scale, Packer packer) {
        this.scale = scale;
        this.packer = packer;
    }

    void add(Block.Row row) {
        if (width(row) == 0) {
            return;
        }
        if (settled) {
            write(row);
            return;
        }
        first.add(row);
        if (first.size() == ROWS_SEEN) {
            settle();
        }
    }

    /// Ends the table, if one is open. The next row begins another.
    void end() {
        settle();
        settled = false;
        names = List.of();
        header = Weighed.NOTHING;
        gap = Gap.PARAGRAPH;
    }

    private void settle() {
        int headerAt = headerIndex(first);
        for (int at = 0; at < first.size(); at++) {
            Block.Row row = first.get(at);
            if (at == headerAt) {
                packer.text(line(row), gap);
                packer.glueNext();
                gap = Gap.LINE;
                names = row.cells();
                header = new Weighed(line(row), scale.weigh(line(row)));
            } else {
                write(row);
            }
        }
        first.clear();
        settled = true;
    }

    /// The first row that is as wide and nearly as full as the body, if it reads as column names; else -1.
    private static int headerIndex(List<Block.Row> rows) {
        if (rows.size() < 2) {
            return -1;
        }
        List<Block.Row> body = rows.subList(rows.size() / 2, rows.size());
        int width = median(body.stream().mapToInt(Table::width));
        int filled = median(body.stream().mapToInt(Table::filled));
        for (int at = 0; at < Math.min(MAX_TITLE_ROWS, rows.size() - 1); at++) {
            Block.Row row = rows.get(at);
            if (row.header() && filled(row) > 1) {
                return at;
            }
            // A wide table may leave its last column unnamed.
            if (width(row) >= width - width / 5
                    && filled(row) * 2 >= filled
                    && filled(row) >= Math.min(2, filled - 1)) {
                return row.header() || readsAsNames(row) ? at : -1;
            }
        }
        return -1;
    }

    private static boolean readsAsNames(Block.Row row) {
        return row.cells().stream().allMatch(cell -> cell.length() <= MAX_NAME_CHARS)
                && row.cells().stream().anyMatch(cell -> cell.codePoints().anyMatch(Character::isLetter));
    }

    private void write(Block.Row row) {
        String line = line(row);
        int weight = scale.weigh(line);
        int spare = packer.room() - weight;
        if (spare >= 0) {
            packer.row(
                    new Weighed(line, weight),
                    header.weight() <= spare ? header : scale.cap(header.text(), spare),
                    gap);
            gap = Gap.LINE;
            return;
        }
        // The row must be cut, so each cell takes its column's name along.
        gap = Gap.PARAGRAPH;
        for (int column = 0; column < row.cells().size(); column++) {
            String cell = row.cells().get(column);
            if (!cell.isBlank()) {
                String name =
                        column < names.size() ? Words.prefix(Words.oneLine(names.get(column)), MAX_NAME_CHARS) : "";
                packer.text(name.isEmpty() ? cell : name + ": " + cell, gap);
                gap = Gap.LINE;
            }
        }
        gap = names.isEmpty() ? Gap.PARAGRAPH : Gap.FORCED;
    }

    private static String line(Block.Row row) {
        StringJoiner line = new StringJoiner(CELL_SEPARATOR);
        row.cells().subList(0, width(row)).forEach(cell -> line.add(Words.oneLine(cell)));
        return line.toString().stripLeading();
    }

    /// The columns up to the last one that has text.
    private static int width(Block.Row row) {
        int width = row.cells().size();
        while (width > 0 && row.cells().get(width - 1).isBlank()) {
            width--;
        }
        return width;
    }

    private static int filled(Block.Row row) {
        return (int) row.cells().stream().filter(cell -> !cell.isBlank()).count();
    }

    private static int median(IntStream values) {
        int[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}
