package dev.sluice.worker.documents;

import static dev.sluice.worker.documents.Samples.docx;
import static dev.sluice.worker.documents.Samples.docxWithPicture;
import static dev.sluice.worker.documents.Samples.mail;
import static dev.sluice.worker.documents.Samples.paragraph;
import static dev.sluice.worker.documents.Samples.pdf;
import static dev.sluice.worker.documents.Samples.png;
import static dev.sluice.worker.documents.Samples.scan;
import static dev.sluice.worker.documents.Samples.scannedPage;
import static dev.sluice.worker.documents.Samples.textPage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.parsing.Block;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.PDPageContentStream.AppendMode;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDDocumentOutline;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PdfTest extends ReadingFixture {
    @ParameterizedTest
    @ValueSource(ints = {0, 30, 90, 180, 270})
    void textIsReadAtAnyAngleWithItsLinesJoined(int degrees) throws IOException {
        assertThat(read(
                        "a.pdf",
                        pdf(pdf -> textPage(
                                pdf, degrees, "Sluice keeps the knowl-", "edge of a whole team in", "one place."))))
                .containsExactly(page(1), text("Sluice keeps the knowledge of a whole team in one place."));
    }

    @Test
    void textThatIsPrintedTwiceForBoldIsReadOnce() throws IOException {
        byte[] bytes = pdf(pdf -> {
            try (PDPageContentStream again =
                    new PDPageContentStream(pdf, textPage(pdf, 0, "Bold call"), AppendMode.APPEND, false)) {
                again.beginText();
                again.setFont(new PDType1Font(FontName.HELVETICA), 18);
                again.newLineAtOffset(50.4f, 400);
                again.showText("Bold call");
                again.endText();
            }
        });
        assertThat(read("a.pdf", bytes)).containsExactly(page(1), text("Bold call"));
    }

    @Test
    void bookmarksBecomeHeadingsWhereThePagePrintsThem() throws IOException {
        byte[] bytes = pdf(pdf -> {
            PDOutlineItem bookmark = new PDOutlineItem();
            bookmark.setTitle("Setup");
            bookmark.setDestination(textPage(pdf, 0, "End of the last.", "2.1 Setup", "Unpack it."));
            pdf.getDocumentCatalog().setDocumentOutline(new PDDocumentOutline());
            pdf.getDocumentCatalog().getDocumentOutline().addLast(bookmark);
        });
        assertThat(read("a.pdf", bytes))
                .containsExactly(
                        page(1), text("End of the last."), new Block.Heading(1, "2.1 Setup"), text("Unpack it."));
    }

    @Test
    void onlyAUserPasswordKeepsAFileClosed() throws IOException {
        assertThat(failure("a.pdf", locked("user")).code()).isEqualTo(ErrorCode.ENCRYPTED);
        assertThat(textOf(read("a.pdf", locked("")))).contains("Open to read");
    }

    @Test
    void aScanWithoutOcrSaysHowToTurnItOn() throws IOException {
        Problem problem = failure("a.pdf", pdf(pdf -> scannedPage(pdf, "Invoice for ten crates")));
        assertThat(problem.code()).isEqualTo(ErrorCode.NO_TEXT);
        assertThat(problem.detail()).contains("install Tesseract");
    }

    @Test
    void withoutOcrTheScannedPageIsNamedAndTheBlankOneIsNot() throws IOException {
        assertThat(read("a.pdf", mixed())).containsExactly(page(1), text("Typed page"));
        assertThat(reading.warnings())
                .singleElement()
                .matches(warning -> warning.code() == ErrorCode.PAGES_NOT_READ
                        && warning.detail().contains("page 2:"));
    }

    @Test
    void ocrReadsOnlyThePagesThatLackText() throws IOException {
        useOcr();
        assertThat(read("a.pdf", mixed()))
                .containsExactly(page(1), text("Typed page"), page(2), text("Invoice for ten crates"));
        assertThat(ocrPages).isOne();
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void ocrIsNotSpentOnIconsOrOnPicturesBesideText() throws IOException {
        useOcr();
        byte[] scan = png(scan("Invoice for ten crates"));
        assertThat(failure("icon.png", png(new BufferedImage(64, 64, BufferedImage.TYPE_BYTE_GRAY)))
                        .code())
                .isEqualTo(ErrorCode.NO_TEXT);
        assertThat(read("a.docx", docxWithPicture(paragraph("Typed"), scan))).containsExactly(text("Typed"));
        assertThat(ocrPages).isZero();

        assertThat(read("a.docx", docxWithPicture("", scan))).containsExactly(text("Invoice for ten crates"));
        assertThat(read("a.png", scan)).containsExactly(text("Invoice for ten crates"));
    }

    @Test
    void manyFilesLeaveNothingOpen() throws IOException {
        assumeTrue(
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean,
                "Open files are counted on Unix");
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long warm = 0;
        for (int number = 0; number < 60; number++) {
            String line = "Document " + number;
            byte[] mail = mail(
                    "a.pdf",
                    pdf(pdf -> textPage(pdf, 0, line)),
                    "b.docx",
                    docx(paragraph(line)),
                    "c.pdf",
                    "%PDF-".getBytes(UTF_8));
            assertThat(textOf(read("a.eml", mail))).contains(line);
            warm = number == 10 ? system.getOpenFileDescriptorCount() : warm;
        }
        assertThat(system.getOpenFileDescriptorCount()).isLessThanOrEqualTo(warm + 5);
    }

    private static byte[] mixed() throws IOException {
        return pdf(pdf -> {
            textPage(pdf, 0, "Typed page");
            scannedPage(pdf, "Invoice for ten crates");
            pdf.addPage(new PDPage());
        });
    }

    private static byte[] locked(String userPassword) throws IOException {
        return pdf(pdf -> {
            textPage(pdf, 0, "Open to read");
            AccessPermission permission = new AccessPermission();
            permission.setCanExtractContent(false);
            pdf.protect(new StandardProtectionPolicy("owner", userPassword, permission));
        });
    }
}
