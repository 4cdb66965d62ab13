package dev.sluice.worker.documents.pdf;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/// Names pages in a message.
final class PageNumbers {
    private static final int MAX_RANGES = 50;

    private PageNumbers() {}

    /// Such as `Could not read pages 2, 5-9`.
    static String notRead(BitSet pages) {
        List<String> ranges = new ArrayList<>();
        int first = pages.nextSetBit(0);
        for (; first >= 0 && ranges.size() < MAX_RANGES; first = pages.nextSetBit(pages.nextClearBit(first))) {
            int last = pages.nextClearBit(first) - 1;
            ranges.add(first == last ? String.valueOf(first) : first + "-" + last);
        }
        String named = String.join(", ", ranges)
                + (first < 0 ? "" : " and " + pages.get(first, pages.length()).cardinality() + " more");
        return pages.cardinality() == 1 ? "Could not read page " + named : "Could not read pages " + named;
    }
}
