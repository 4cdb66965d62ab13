package dev.sluice.worker.documents.text;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.blocks.Paragraph;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads text as paragraphs that blank lines divide. Lines are kept as they are.
public final class PlainText {
    private static final int MAX_HEADING_CHARS = 400;
    private static final Pattern UNDERLINED =
            Pattern.compile("(?:([=\\-~^*#+\"])\\1{2,}+\\R)?(.*\\p{L}.*)\\R([=\\-~^*#+\"])\\3{2,}+");
    private static final Pattern HASHED = Pattern.compile("(#{1,6}) +(\\S.*)");

    private final BlockWriter out;
    private final @Nullable Headings headings;
    private final Paragraph paragraph;
    private final List<String> underlines = new ArrayList<>();
    private boolean first = true;
    private boolean hashed;

    private PlainText(BlockWriter out, @Nullable Headings headings) {
        this.out = out;
        this.headings = headings;
        this.paragraph = new Paragraph(out);
    }

    /// Reads prose. An underlined line is a heading, and so is one after `#` in a text that opens that way.
    public static void prose(TextFile file, BlockWriter out, Headings headings) throws IOException {
        new PlainText(out, headings).read(file);
    }

    /// Reads code or data, in which nothing is a heading.
    public static void verbatim(TextFile file, BlockWriter out) throws IOException {
        new PlainText(out, null).read(file);
    }

    private void read(TextFile file) throws IOException {
        char[] buffer = new char[4096];
        boolean blankLine = true;
        char previous = 0;
        try (Reader reader = file.open()) {
            for (int length; (length = reader.read(buffer)) >= 0; ) {
                int start = 0;
                for (int at = 0; at < length; at++) {
                    char c = buffer[at];
                    if (c == '\r' || (c == '\n' && previous != '\r')) {
                        if (blankLine) {
                            paragraph.append(new String(buffer, start, at - start));
                            start = at;
                            endParagraph();
                        }
                        blankLine = true;
                    } else if (c > ' ') {
                        blankLine = false;
                    }
                    previous = c;
                }
                paragraph.append(new String(buffer, start, length - start));
            }
        }
        endParagraph();
    }

    private void endParagraph() {
        String text = paragraph.take();
        if (headings == null || text.length() > MAX_HEADING_CHARS || !heading(headings, text.strip())) {
            out.text(text);
        }
        first &= text.isBlank();
    }

    private boolean heading(Headings as, String text) {
        if (text.startsWith("#") && (first || hashed)) {
            Matcher marks = HASHED.matcher(text);
            if (marks.matches()) {
                hashed = true;
                as.write(out, marks.group(1).length(), marks.group(2));
                return true;
            }
        }
        if (text.length() < 5
                || !text.endsWith(text.substring(text.length() - 1).repeat(3))) {
            return false;
        }
        Matcher underlined = UNDERLINED.matcher(text);
        if (!underlined.matches()) {
            return false;
        }
        // As in reStructuredText, a style of underline has the level at which it is first met.
        String style = requireNonNullElse(underlined.group(1), "") + underlined.group(3);
        if (!underlines.contains(style)) {
            underlines.add(style);
        }
        as.write(out, underlines.indexOf(style) + 1, underlined.group(2));
        return true;
    }
}
