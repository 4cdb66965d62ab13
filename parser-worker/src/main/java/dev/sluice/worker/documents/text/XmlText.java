package dev.sluice.worker.documents.text;

import dev.sluice.core.parsing.Block;
import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Paragraph;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.apache.tika.exception.TikaException;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.utils.XMLReaderUtils;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// Reads XML as lines of `element: text` and `element attribute: value`, since the names of data are often all that
/// says what it is. Elements in running text stay in their sentence. Nothing outside the file is ever loaded.
public final class XmlText extends DefaultHandler {
    private static final Set<String> DRAWN_TEXT = Set.of("text", "desc", "flowRoot", "foreignObject");
    private static final Set<String> CODE = Set.of("script", "style");

    private final Paragraph paragraph;
    private final StringBuilder attributeLines = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();
    /// The depth of the element whose running text is being read, or 0.
    private int textDepth;

    private boolean drawing;
    private int inDrawnText;

    private XmlText(BlockWriter out) {
        this.paragraph = new Paragraph(out);
    }

    /// What is not well-formed is read as it stands.
    public static void read(TextFile file, BlockWriter out) throws IOException {
        if (parse(file, new DefaultHandler())) {
            parse(file, new XmlText(out));
        } else {
            PlainText.verbatim(file, out);
        }
    }

    /// Reads the text that an SVG drawing shows.
    public static void readDrawing(TextFile file, BlockWriter out) throws IOException {
        XmlText handler = new XmlText(out);
        handler.drawing = true;
        if (!parse(file, handler)) {
            throw new IOException("The drawing is not well-formed");
        }
    }

    private static boolean parse(TextFile file, DefaultHandler handler) throws IOException {
        try (Reader reader = file.open()) {
            XMLReaderUtils.parseSAX(reader, handler, new ParseContext());
            return true;
        } catch (SAXException | TikaException _) {
            return false;
        }
    }

    @Override
    public void startElement(String uri, String name, String qualified, Attributes attributes) {
        open.push(name);
        inDrawnText += DRAWN_TEXT.contains(name) ? 1 : 0;
        if (drawing) {
            paragraph.appendFlowing(attributes.getValue("y") != null || name.equals("flowPara") ? " " : "");
            return;
        }
        for (int at = 0; at < attributes.getLength(); at++) {
            if (!attributes.getValue(at).isBlank() && !attributes.getURI(at).startsWith("http://www.w3.org/")) {
                attributeLines.append(name + " " + attributes.getLocalName(at) + ": " + attributes.getValue(at) + "\n");
            }
        }
        if (textDepth == 0 || attributeLines.length() > Block.MAX_CHARS) {
            endLine();
        }
    }

    @Override
    public void characters(char[] text, int start, int length) {
        CharBuffer characters = CharBuffer.wrap(text, start, length);
        if (drawing) {
            paragraph.appendFlowing(inDrawnText > 0 && !CODE.contains(open.element()) ? characters : "");
            return;
        }
        if (textDepth == 0 && !characters.chars().allMatch(Character::isWhitespace)) {
            textDepth = open.size();
            paragraph.append(open.element() + ": ");
        }
        paragraph.appendFlowing(characters);
    }

    @Override
    public void endElement(String uri, String name, String qualified) {
        inDrawnText -= DRAWN_TEXT.contains(name) ? 1 : 0;
        if (drawing ? inDrawnText == 0 : textDepth == open.size()) {
            textDepth = 0;
            endLine();
        } else if (!drawing && textDepth == 0) {
            // An element with no text of its own is a record, and a good place for a chunk to end.
            paragraph.end();
        }
        open.pop();
    }

    @Override
    public void endDocument() {
        paragraph.end();
    }

    private void endLine() {
        paragraph.endLine();
        paragraph.append(attributeLines);
        attributeLines.setLength(0);
    }
}
