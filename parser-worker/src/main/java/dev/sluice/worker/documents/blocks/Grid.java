package dev.sluice.worker.documents.blocks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/// Keeps the cells of a table in their columns. A cell that spans rows is repeated in each, so that every row can be
/// read alone.
final class Grid {
    private static final int MAX_COLUMN_SPAN = 100;
    private static final int MAX_REPEATED_CHARS = 200;

    private record Span(String text, long lastRow) {}

    private final BlockWriter out;
    private final List<String> cells = new ArrayList<>();
    private final Map<Integer, Span> spans = new HashMap<>();
    private long row;
    private boolean header = true;
    private int columnSpan;
    private int rowSpan;

    Grid(BlockWriter out) {
        this.out = out;
    }

    void start() {
        spans.clear();
        out.table();
    }

    void openCell(boolean isHeader, @Nullable String columns, @Nullable String rows) {
        addSpanning();
        header &= isHeader;
        columnSpan = Math.min(MAX_COLUMN_SPAN, span(columns));
        rowSpan = span(rows);
    }

    void closeCell(String text) {
        for (int column = 0; column < columnSpan; column++) {
            String cell = column == 0 ? text : "";
            if (rowSpan > 1) {
                spans.put(cells.size(), new Span(cell.length() > MAX_REPEATED_CHARS ? "" : cell, row + rowSpan - 1));
            }
            cells.add(cell);
        }
    }

    void endRow() {
        if (!cells.isEmpty()) {
            addSpanning();
            out.row(cells, header);
        }
        cells.clear();
        header = true;
        row++;
    }

    private void addSpanning() {
        for (Span span; (span = spans.get(cells.size())) != null && span.lastRow() >= row; ) {
            cells.add(span.text());
        }
    }

    private static int span(@Nullable String attribute) {
        return attribute == null || attribute.isEmpty() ? 1 : Math.max(1, NumberUtils.toInt(attribute.strip(), 1));
    }
}
