package dev.sluice.worker.documents;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.sax.XHTMLContentHandler;
import org.apache.tika.utils.XMLReaderUtils;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// Reads the content of OpenDocument spreadsheets and presentations, as the XHTML that Tika gives for Excel and
/// PowerPoint. Tika's own reader loses the names of sheets and the ends of slides, and gives equal neighbouring cells,
/// which the format stores once, only once.
final class OpenSheets implements Parser {
    private static final long serialVersionUID = 1;
    private static final int MAX_COLUMNS = 16_384;

    /// A paragraph of a page's header that has one of these fields and hardly a word more is only a pattern.
    private static final Set<String> FIELDS = Set.of("sheet-name", "page-number", "page-count", "time");

    private static final int MAX_PATTERN_LETTERS = 12;
    private static final Set<String> UNSEEN =
            Set.of("binary-data", "tracked-changes", "content-validations", "table-source");

    @Override
    public Set<MediaType> getSupportedTypes(ParseContext context) {
        return Set.of();
    }

    @Override
    public void parse(TikaInputStream in, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException, TikaException {
        in.setCloseShield();
        try {
            XMLReaderUtils.parseSAX(in, new Content(new XHTMLContentHandler(handler, metadata, context)), context);
        } finally {
            in.removeCloseShield();
        }
    }

    private static final class Content extends DefaultHandler {
        private final XHTMLContentHandler out;
        private final List<String> row = new ArrayList<>();
        private final StringBuilder cell = new StringBuilder();
        private final StringBuilder paragraph = new StringBuilder();
        private boolean hasField;
        private boolean inSpreadsheet;
        private int unseen;
        private int paragraphs;
        private int tables;
        private int cells;
        private int rowRepeats;
        private int cellRepeats;

        Content(XHTMLContentHandler out) {
            this.out = out;
        }

        @Override
        public void startElement(String uri, String name, String qualified, Attributes attributes) throws SAXException {
            if (unseen > 0 || UNSEEN.contains(name)) {
                unseen++;
                return;
            }
            hasField |= FIELDS.contains(name);
            switch (name) {
                case "spreadsheet" -> inSpreadsheet = true;
                case "page" -> mark("slide-content");
                case "p", "h" -> {
                    paragraphs++;
                    endParagraph();
                }
                case "s", "tab", "line-break" -> text(" ");
                case "table" -> {
                    if (tables++ == 0) {
                        startTable(attributes.getValue(uri, "name"));
                    }
                }
                case "table-row" ->
                    rowRepeats = cells > 0 ? rowRepeats : repeats(attributes.getValue(uri, "number-rows-repeated"));
                case "table-cell", "covered-table-cell" ->
                    cellRepeats =
                            cells++ > 0 ? cellRepeats : repeats(attributes.getValue(uri, "number-columns-repeated"));
                default -> {}
            }
        }

        @Override
        public void endElement(String uri, String name, String qualified) throws SAXException {
            if (unseen > 0) {
                unseen--;
                return;
            }
            switch (name) {
                case "p", "h" -> {
                    paragraphs--;
                    endParagraph();
                }
                case "table-cell", "covered-table-cell" -> {
                    if (--cells == 0) {
                        row.addAll(Collections.nCopies(
                                Math.clamp(MAX_COLUMNS - row.size(), 1, cellRepeats),
                                cell.toString().strip()));
                        cell.setLength(0);
                    }
                }
                case "table-row" -> {
                    if (cells == 0) {
                        endRow();
                    }
                }
                case "table" -> {
                    if (--tables == 0) {
                        out.endElement("table");
                    }
                }
                default -> {}
            }
        }

        @Override
        public void characters(char[] text, int start, int length) {
            if (unseen == 0 && paragraphs > 0) {
                text(new String(text, start, length));
            }
        }

        private void text(String text) {
            (cells > 0 ? cell : paragraph).append(text);
        }

        private void endParagraph() throws SAXException {
            if (cells > 0) {
                cell.append(' ');
            } else if (!hasField
                    || paragraph.chars().filter(Character::isLetter).count() > MAX_PATTERN_LETTERS) {
                out.element("p", paragraph.toString());
            }
            paragraph.setLength(0);
            hasField = false;
        }

        private void startTable(@Nullable String name) throws SAXException {
            if (inSpreadsheet) {
                mark("sheet");
                out.element("h1", requireNonNullElse(name, ""));
            }
            out.startElement("table");
        }

        /// A sheet is padded to its full size with repeated empty cells and rows.
        private void endRow() throws SAXException {
            while (!row.isEmpty() && row.getLast().isEmpty()) {
                row.removeLast();
            }
            for (int repeat = 0; repeat < rowRepeats && !row.isEmpty(); repeat++) {
                out.startElement("tr");
                for (String value : row) {
                    out.startElement("td");
                    out.characters(value);
                    out.endElement("td");
                }
                out.endElement("tr");
            }
            row.clear();
        }

        /// Marks where a slide or a sheet begins.
        private void mark(String kind) throws SAXException {
            out.startElement("div", "class", kind);
            out.endElement("div");
        }

        private static int repeats(@Nullable String attribute) {
            return attribute == null ? 1 : Math.max(1, NumberUtils.toInt(attribute, 1));
        }
    }
}
