package dev.sluice.worker.documents.pdf;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.blocks.Lines;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineNode;
import org.jspecify.annotations.Nullable;

/// A PDF has no headings, but its bookmarks say what they are and on which page. Here they are found in the text.
final class Bookmarks {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_HEADING_LINES = 3;
    /// What a page may print before a bookmark's words, such as `Chapter` or `Appendix A`.
    private static final int MAX_PREFIX_LETTERS = 9;

    private record Bookmark(int level, String title) {}

    private final Map<COSDictionary, List<Bookmark>> byPage = new HashMap<>();
    private final List<String> pageless = new ArrayList<>();

    Bookmarks(PDDocument pdf) {
        collect(pdf, pdf.getDocumentCatalog().getDocumentOutline(), 1, new HashSet<>());
    }

    /// The titles of the bookmarks that lead to no page.
    List<String> pageless() {
        return pageless;
    }

    /// Writes a page's text with its headings. A bookmark whose words the page does not print follows the one before
    /// it.
    void write(PDPage page, List<List<String>> paragraphs, BlockWriter out, Headings headings) {
        List<String> lines = new ArrayList<>();
        BitSet paragraphEnds = new BitSet();
        for (List<String> paragraph : paragraphs) {
            lines.addAll(paragraph);
            paragraphEnds.set(lines.size());
        }
        String all = String.join("\n", lines);
        List<Bookmark> marks = byPage.getOrDefault(page.getCOSObject(), List.of());
        List<String> letters = marks.isEmpty()
                ? List.of()
                : lines.stream().map(Bookmarks::letters).toList();

        int written = 0;
        for (Bookmark mark : marks) {
            Printed printed = find(letters(mark.title()), letters, written);
            if (printed == null) {
                headings.write(out, mark.level(), mark.title());
            } else {
                writeLines(lines, written, printed.start(), paragraphEnds, all, out);
                headings.write(out, mark.level(), Lines.join(lines.subList(printed.start(), printed.end()), all));
                written = printed.end();
            }
        }
        writeLines(lines, written, lines.size(), paragraphEnds, all, out);
    }

    private record Printed(int start, int end) {}

    /// The lines that print a title. An exact match wins over one with a prefix, which may be a running head.
    private static @Nullable Printed find(String title, List<String> lines, int from) {
        Printed prefixed = null;
        for (int start = from; start < lines.size() && !title.isEmpty(); start++) {
            StringBuilder joined = new StringBuilder();
            for (int end = start;
                    end < Math.min(lines.size(), start + MAX_HEADING_LINES)
                            && !lines.get(end).isEmpty();
                    end++) {
                String text = joined.append(lines.get(end)).toString();
                if (text.equals(title)) {
                    return new Printed(start, end + 1);
                }
                if (prefixed == null && text.endsWith(title) && text.length() <= title.length() + MAX_PREFIX_LETTERS) {
                    prefixed = new Printed(start, end + 1);
                }
            }
        }
        return prefixed;
    }

    private static void writeLines(
            List<String> lines, int from, int to, BitSet paragraphEnds, String page, BlockWriter out) {
        for (int start = from, end; start < to; start = end) {
            end = Math.min(to, paragraphEnds.nextSetBit(start + 1));
            out.text(Lines.join(lines.subList(start, end), page));
        }
    }

    private void collect(PDDocument pdf, @Nullable PDOutlineNode parent, int level, Set<COSDictionary> seen) {
        PDOutlineItem item = parent == null || level > MAX_DEPTH ? null : parent.getFirstChild();
        for (; item != null && seen.add(item.getCOSObject()); item = item.getNextSibling()) {
            String title = requireNonNullElse(item.getTitle(), "");
            PDPage page = destination(pdf, item);
            if (page == null) {
                pageless.add(title);
            } else {
                byPage.computeIfAbsent(page.getCOSObject(), _ -> new ArrayList<>())
                        .add(new Bookmark(level, title));
            }
            collect(pdf, item, level + 1, seen);
        }
    }

    private static @Nullable PDPage destination(PDDocument pdf, PDOutlineItem item) {
        try {
            return item.findDestinationPage(pdf);
        } catch (IOException | RuntimeException _) {
            return null;
        }
    }

    private static String letters(String text) {
        StringBuilder letters = new StringBuilder();
        Normalizer.normalize(text, Normalizer.Form.NFKC)
                .codePoints()
                .filter(Character::isLetter)
                .map(Character::toLowerCase)
                .forEach(letters::appendCodePoint);
        return letters.toString();
    }
}
