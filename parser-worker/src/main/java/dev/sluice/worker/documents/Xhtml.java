package dev.sluice.worker.documents;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.blocks.Layout;
import java.nio.CharBuffer;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.tika.metadata.Metadata;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/// Hears the XHTML that Tika's parsers speak, and finds the slides and sheets in it.
final class Xhtml extends DefaultHandler {
    private static final Set<String> UNSEEN = Set.of("head", "title", "script", "style");
    private static final Pattern SPREADSHEET = Pattern.compile("spreadsheet|excel");
    private static final Pattern SLIDES = Pattern.compile("presentation|powerpoint");

    private final BlockWriter out;
    private final Kind kind;
    private final Headings headings;
    private final Metadata metadata;
    private final Layout layout;
    private final boolean hasSheets;
    private final String slideClass;
    private boolean begun;
    private int unseen;
    private int slides;
    private boolean sheetNameDue;
    private @Nullable StringBuilder sheetName;

    Xhtml(BlockWriter out, Kind kind, Headings headings, Metadata metadata) {
        this.out = out;
        this.kind = kind;
        this.headings = headings;
        this.metadata = metadata;
        this.layout = new Layout(out, headings);
        this.hasSheets = SPREADSHEET.matcher(kind.mediaType()).find();
        this.slideClass = !SLIDES.matcher(kind.mediaType()).find()
                ? ""
                : kind.mediaType().equals("application/vnd.ms-powerpoint") ? "slide" : "slide-content";
    }

    /// Writes what is held back, because the file ends or an embedded one follows.
    void interrupt() {
        begin();
        layout.end();
        if (headings == Headings.OWN && (hasSheets || slides > 0)) {
            out.part(null, null);
        }
    }

    @Override
    public void startElement(String uri, String tag, String qualified, Attributes attributes) {
        if (unseen > 0 || UNSEEN.contains(tag)) {
            unseen++;
            return;
        }
        String style = tag.equals("div") ? requireNonNullElse(attributes.getValue("class"), "") : "";
        if (hasSheets && (style.equals("sheet") || style.equals("page"))) {
            sheetNameDue = true;
        } else if (sheetNameDue && tag.equals("h1")) {
            sheetName = new StringBuilder();
        } else if (sheetNameDue && tag.equals("table")) {
            sheetNameDue = false;
        } else if (!style.isEmpty() && style.equals(slideClass) && headings == Headings.OWN) {
            layout.end();
            out.part(++slides, null);
        }
        layout.open(tag, attributes::getValue);
    }

    @Override
    public void endElement(String uri, String tag, String qualified) {
        if (unseen > 0) {
            unseen--;
            return;
        }
        layout.close(tag);
        if (sheetName != null) {
            if (headings == Headings.OWN) {
                out.part(null, sheetName.toString());
            } else {
                headings.write(out, 1, sheetName.toString());
            }
            sheetName = null;
            sheetNameDue = false;
        }
    }

    @Override
    public void characters(char[] text, int start, int length) {
        if (sheetName != null) {
            sheetName.append(text, start, length);
        } else if (unseen == 0) {
            begin();
            layout.text(CharBuffer.wrap(text, start, length));
        }
    }

    @Override
    public void ignorableWhitespace(char[] text, int start, int length) {
        if (unseen == 0) {
            layout.text(" ");
        }
    }

    /// The headers of a mail are known by the time its first text is.
    private void begin() {
        if (!begun && kind.isMail()) {
            out.text(MailHeaders.text(metadata));
        }
        begun = true;
    }
}
