package dev.sluice.worker.documents.pdf;

import dev.sluice.worker.documents.blocks.Texts;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageTree;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/// Reads the text of one page at a time, and notices whether the page shows text that it does not hold.
final class PageReader extends PDFTextStripper {
    /// A scanner or a fax machine may stamp this much real text on a page.
    private static final int STAMP_GLYPHS = 80;

    /// Letters that were turned into outlines are at least this many curves.
    private static final int OUTLINE_CURVES = 200;

    private static final double ICON_SHARE = 0.02;
    private static final double SCAN_SHARE = 0.5;

    /// @param paragraphs each as its printed lines
    /// @param needsOcr whether it is a scan, or set in fonts that do not say which letters they draw
    record Content(List<List<String>> paragraphs, boolean needsOcr) {}

    private final PDDocument pdf;
    private PDPage page = new PDPage();
    private List<List<String>> paragraphs = new ArrayList<>();
    private List<String> lines = new ArrayList<>();
    private final StringBuilder line = new StringBuilder();
    private final Overprints overprints = new Overprints();
    private boolean inCopy;
    private int glyphs;
    private int known;
    private int curves;
    private double pictureArea;

    PageReader(PDDocument pdf) {
        this.pdf = pdf;
        setSuppressDuplicateOverlappingText(false);
    }

    Content read(PDPage next) throws IOException {
        page = next;
        paragraphs = new ArrayList<>();
        lines = new ArrayList<>();
        line.setLength(0);
        glyphs = known = curves = 0;
        pictureArea = 0;
        overprints.clear();
        int rotation = page.getRotation();
        page.setRotation(0);
        try {
            writeText(pdf, Writer.nullWriter());
        } finally {
            page.setRotation(rotation);
        }
        writeParagraphEnd();

        double pictured =
                pictureArea / (page.getCropBox().getWidth() * page.getCropBox().getHeight());
        boolean needsOcr = paragraphs.isEmpty()
                ? glyphs > known || pictured > ICON_SHARE || curves > OUTLINE_CURVES
                : known * 2 < glyphs || (known < STAMP_GLYPHS && pictured > SCAN_SHARE);
        return new Content(paragraphs, needsOcr);
    }

    @Override
    protected void processPages(PDPageTree all) throws IOException {
        if (page.hasContents()) {
            processPage(page);
        }
    }

    /// PDFBox finds words and lines in upright text only, so each string is turned upright while it is shown.
    @Override
    protected void showText(byte[] string) throws IOException {
        PDGraphicsState state = getGraphicsState();
        Matrix space = state.getCurrentTransformationMatrix();
        Matrix text = getTextMatrix() == null ? space : getTextMatrix().multiply(space);
        float direction = Math.signum(
                state.getTextState().getFontSize() * state.getTextState().getHorizontalScaling());
        double angle = Math.atan2(direction * text.getShearY(), direction * text.getScaleX());
        double size = Math.abs(state.getTextState().getFontSize()) * Math.hypot(text.getScaleX(), text.getShearY());
        inCopy = overprints.isCopy(string, text.getTranslateX(), text.getTranslateY(), size);
        if (Math.abs(angle) > Math.toRadians(0.5)) {
            state.setCurrentTransformationMatrix(space.multiply(Matrix.getRotateInstance(-angle, 0, 0)));
        }
        try {
            super.showText(string);
        } finally {
            state.setCurrentTransformationMatrix(space);
        }
    }

    @Override
    protected void showGlyph(Matrix matrix, PDFont font, int code, Vector displacement) throws IOException {
        glyphs++;
        super.showGlyph(matrix, font, code, displacement);
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        String letters = glyph.getUnicode();
        known += letters.isEmpty() || letters.charAt(0) >= ' ' ? 1 : 0;
        if (!inCopy) {
            super.processTextPosition(glyph);
        }
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        String name = operator.getName();
        if (name.equals("c")) {
            curves++;
        } else if (name.equals("BI")
                || (name.equals("Do")
                        && !operands.isEmpty()
                        && operands.getFirst() instanceof COSName object
                        && getResources().isImageXObject(object))) {
            Matrix space = getGraphicsState().getCurrentTransformationMatrix();
            pictureArea += Math.abs(space.getScaleX() * space.getScaleY() - space.getShearX() * space.getShearY());
        }
        super.processOperator(operator, operands);
    }

    @Override
    protected void writeString(String text) {
        line.append(text);
    }

    @Override
    protected void writeWordSeparator() {
        line.append(' ');
    }

    @Override
    protected void writeLineSeparator() {
        String printed = Texts.oneLine(line.toString());
        if (!printed.isEmpty()) {
            lines.add(printed);
        }
        line.setLength(0);
    }

    @Override
    protected void writeParagraphEnd() {
        writeLineSeparator();
        if (!lines.isEmpty()) {
            paragraphs.add(lines);
            lines = new ArrayList<>();
        }
    }

    @Override
    protected void writeParagraphStart() {
        writeParagraphEnd();
    }
}
