package dev.sluice.worker.documents.pdf;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.SluiceException;
import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.ocr.Ocr;
import java.awt.image.BufferedImage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.io.IOUtils;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.common.filespecification.PDEmbeddedFile;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.tika.exception.EncryptedDocumentException;
import org.jspecify.annotations.Nullable;

/// Reads one PDF. A page that cannot be read costs that page only.
public final class Pdf implements Closeable {
    private static final double OCR_DPI = 300;
    private static final double MAX_OCR_PIXELS = 36_000_000;
    private static final double POINTS_PER_INCH = 72;

    static {
        FontMappers.set(new BundledFont());
    }

    /// Takes an attached file.
    public interface Attached {
        void read(String name, InputStream bytes) throws IOException;
    }

    private final PDDocument pdf;
    private final BlockWriter out;
    private final @Nullable Ocr ocr;
    private final Extras extras;
    private final Map<String, BitSet> unread = new LinkedHashMap<>();

    public Pdf(Path file, BlockWriter out, @Nullable Ocr ocr) throws IOException, EncryptedDocumentException {
        this.pdf = load(file);
        this.out = out;
        this.ocr = ocr;
        try {
            this.extras = new Extras(pdf);
        } catch (RuntimeException e) {
            pdf.close();
            throw e;
        }
    }

    /// The title in its metadata, or nothing.
    public String title() {
        return requireNonNullElse(pdf.getDocumentInformation().getTitle(), "");
    }

    public boolean hasXmlForm() {
        return extras.hasXmlForm();
    }

    /// @return a sentence for each reason that pages were not read, which names them
    public List<String> readPages(Headings headings) {
        PageReader reader = new PageReader(pdf);
        Bookmarks bookmarks = new Bookmarks(pdf);
        int number = 0;
        for (PDPage page : pdf.getPages()) {
            int index = number++;
            if (headings == Headings.OWN) {
                out.part(number, null);
            }
            try {
                PageReader.Content content = reader.read(page);
                bookmarks.write(page, content.paragraphs(), out, headings);
                extras.write(page, out);
                if (content.needsOcr() && ocr == null) {
                    skip(number, "the text is a picture, as in a scan. " + Ocr.HOW_TO_TURN_ON);
                } else if (content.needsOcr() && ocr != null) {
                    ocr.read(() -> draw(page, index), out);
                }
            } catch (IOException | RuntimeException | StackOverflowError e) {
                out.check();
                skip(
                        number,
                        e instanceof SluiceException told
                                ? told.getMessage()
                                : "the file is damaged there. Save it again and upload that.");
            }
        }
        if (headings == Headings.OWN) {
            out.part(null, null);
        }
        extras.writeRest(out);
        out.text(String.join("\n", bookmarks.pageless()));
        return unread.entrySet().stream()
                .map(pages -> PageNumbers.notRead(pages.getValue()) + ": " + pages.getKey())
                .toList();
    }

    public void readAttachments(Attached attached) throws IOException {
        for (PDComplexFileSpecification file : extras.files()) {
            Optional<PDEmbeddedFile> content = Stream.of(file.getEmbeddedFileUnicode(), file.getEmbeddedFile())
                    .filter(Objects::nonNull)
                    .findFirst();
            if (content.isPresent()) {
                try (InputStream bytes = content.get().createInputStream()) {
                    attached.read(requireNonNullElse(file.getFilename(), ""), bytes);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        pdf.close();
    }

    private void skip(int page, String reason) {
        unread.computeIfAbsent(reason, _ -> new BitSet()).set(page);
    }

    private BufferedImage draw(PDPage page, int index) throws IOException {
        PDRectangle box = page.getCropBox();
        double scale =
                Math.min(OCR_DPI / POINTS_PER_INCH, Math.sqrt(MAX_OCR_PIXELS / box.getWidth() / box.getHeight()));
        PDFRenderer renderer = new PDFRenderer(pdf);
        renderer.setSubsamplingAllowed(true);
        return renderer.renderImage(index, (float) scale, ImageType.GRAY);
    }

    private static PDDocument load(Path file) throws IOException, EncryptedDocumentException {
        try {
            return Loader.loadPDF(file.toFile(), IOUtils.createTempFileOnlyStreamCache());
        } catch (InvalidPasswordException e) {
            throw new EncryptedDocumentException(e);
        } catch (IOException e) {
            // PDFBox has no type for a file that is locked with a certificate or by a rights server.
            String message = String.valueOf(e.getMessage());
            if (message.contains("security handler") || message.contains("decryption material")) {
                throw new EncryptedDocumentException(e);
            }
            throw e;
        }
    }
}
