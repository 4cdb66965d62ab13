package dev.sluice.processor.chunking;

import dev.sluice.core.parsing.Block;
import dev.sluice.processor.chunking.Scale.Weighed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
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
    private int margin;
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
            write(withoutMargin(row));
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
        margin = first.stream().mapToInt(Table::indent).min().orElse(0);
        List<Block.Row> rows = first.stream().map(this::withoutMargin).toList();
        first.clear();
        settled = true;

        int start = headerIndex(rows);
        int end = start < 0 ? start : start + (namesGroups(rows, start) ? 2 : 1);
        if (start >= 0) {
            rows.subList(0, start).forEach(this::write);
            String lines = rows.subList(start, end).stream().map(Table::line).collect(Collectors.joining("\n"));
            packer.text(lines, gap);
            packer.glueNext();
            gap = Gap.LINE;
            names = rows.get(end - 1).cells();
            header = new Weighed(lines, scale.weigh(lines));
        }
        rows.subList(Math.max(0, end), rows.size()).forEach(this::write);
    }

    /// A table need not begin in a sheet's first column. Should a later row use the columns before it, they go last.
    private Block.Row withoutMargin(Block.Row row) {
        if (margin == 0 || row.cells().size() <= margin) {
            return row;
        }
        List<String> cells = new ArrayList<>(row.cells());
        Collections.rotate(cells, -margin);
        return new Block.Row(cells, row.header());
    }

    /// Whether a header only names groups of columns, and the next row the columns.
    private static boolean namesGroups(List<Block.Row> rows, int at) {
        Block.Row next = rows.get(at + 1);
        boolean hasGaps =
                filled(rows.get(at)) < width(rows.get(at)) - indent(rows.get(at)) || width(rows.get(at)) < width(next);
        return at + 2 < rows.size()
                && (next.header()
                        || (hasGaps && next.cells().stream().allMatch(cell -> cell.isBlank() || isName(cell))));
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
                && row.cells().stream().anyMatch(Table::isName);
    }

    private static boolean isName(String cell) {
        return cell.length() <= MAX_NAME_CHARS && cell.codePoints().anyMatch(Character::isLetter);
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

    /// The columns before the first one that has text.
    private static int indent(Block.Row row) {
        return (int) row.cells().stream().takeWhile(String::isBlank).count();
    }

    private static int filled(Block.Row row) {
        return (int) row.cells().stream().filter(cell -> !cell.isBlank()).count();
    }

    private static int median(IntStream values) {
        int[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}
