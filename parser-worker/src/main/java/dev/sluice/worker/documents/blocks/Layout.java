package dev.sluice.worker.documents.blocks;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Turns the elements and text of HTML into blocks. Web pages, Markdown and all of Tika's parsers speak through it.
public final class Layout {
    private static final Set<String> BLOCKS = Set.of(
            "p",
            "div",
            "li",
            "ul",
            "ol",
            "dl",
            "dt",
            "dd",
            "blockquote",
            "pre",
            "hr",
            "section",
            "article",
            "aside",
            "header",
            "footer",
            "nav",
            "main",
            "figure",
            "figcaption",
            "caption",
            "address",
            "details",
            "summary",
            "form",
            "fieldset",
            "legend",
            "center",
            "option",
            "textarea",
            "button",
            "table",
            "tr",
            "td",
            "th",
            "h1",
            "h2",
            "h3",
            "h4",
            "h5",
            "h6");
    private static final Pattern FILE_NAME = Pattern.compile("\\.\\w{3,4}$");
    private static final int MIN_DESCRIPTION_CHARS = 12;

    private final BlockWriter out;
    private final Headings headings;
    private final Paragraph paragraph;
    private final Grid grid;
    private final List<String> descriptions = new ArrayList<>();
    private int headingLevel;
    private int preformatted;
    private int tables;
    private boolean inCell;

    public Layout(BlockWriter out, Headings headings) {
        this.out = out;
        this.headings = headings;
        this.paragraph = new Paragraph(out);
        this.grid = new Grid(out);
    }

    /// @param attributes gives an attribute's value, or null or nothing if it is absent
    public void open(String tag, Function<String, @Nullable String> attributes) {
        if (tag.equals("br")) {
            paragraph.endLine();
        } else if (tag.equals("img")) {
            describe(requireNonNullElse(attributes.apply("alt"), "").strip());
        } else if (BLOCKS.contains(tag)) {
            boolean isOwnCell = tables == 1 && (tag.equals("td") || tag.equals("th"));
            if (isOwnCell) {
                endCell();
            }
            boundary();
            preformatted += tag.equals("pre") ? 1 : 0;
            if (tag.equals("table") && tables++ == 0) {
                grid.start();
            } else if (isOwnCell) {
                grid.openCell(tag.equals("th"), attributes.apply("colspan"), attributes.apply("rowspan"));
                inCell = true;
            } else if (!inCell && headingLevel(tag) > 0) {
                end();
                headingLevel = headingLevel(tag);
            }
        }
    }

    public void close(String tag) {
        if (!BLOCKS.contains(tag)) {
            return;
        }
        if (tables == 1 && (tag.equals("td") || tag.equals("th"))) {
            endCell();
        } else if (tables == 1 && (tag.equals("tr") || tag.equals("table"))) {
            endCell();
            grid.endRow();
        }
        boundary();
        if (!inCell && headingLevel(tag) > 0) {
            end();
        }
        preformatted -= tag.equals("pre") && preformatted > 0 ? 1 : 0;
        tables -= tag.equals("table") && tables > 0 ? 1 : 0;
    }

    public void text(CharSequence text) {
        if (preformatted > 0) {
            paragraph.append(text);
        } else {
            paragraph.appendFlowing(text);
        }
    }

    /// Writes all that is held back, also where elements were left open.
    public void end() {
        if (inCell) {
            endCell();
            grid.endRow();
        }
        if (headingLevel > 0) {
            headings.write(out, headingLevel, paragraph.take());
            headingLevel = 0;
        }
        paragraph.end();
        descriptions.forEach(out::text);
        descriptions.clear();
    }

    /// A cell or a heading is one piece, whatever blocks it holds.
    private void boundary() {
        if (inCell || headingLevel > 0) {
            paragraph.endLine();
        } else if (!paragraph.isEmpty() || tables == 0) {
            end();
        }
    }

    private void endCell() {
        if (inCell) {
            grid.closeCell(paragraph.take());
            inCell = false;
        }
    }

    /// A picture's description follows its paragraph, so that it breaks no sentence. Labels and file names say nothing.
    private void describe(String alt) {
        if (alt.length() >= MIN_DESCRIPTION_CHARS && !FILE_NAME.matcher(alt).find()) {
            descriptions.add(alt);
        }
    }

    private static int headingLevel(String tag) {
        return tag.length() == 2 && tag.charAt(0) == 'h' && Character.isDigit(tag.charAt(1)) ? tag.charAt(1) - '0' : 0;
    }
}
