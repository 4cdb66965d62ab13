package dev.sluice.worker.documents;

import static dev.sluice.worker.documents.Samples.docx;
import static dev.sluice.worker.documents.Samples.mail;
import static dev.sluice.worker.documents.Samples.openDocument;
import static dev.sluice.worker.documents.Samples.paragraph;
import static dev.sluice.worker.documents.Samples.pdf;
import static dev.sluice.worker.documents.Samples.textPage;
import static dev.sluice.worker.documents.Samples.xlsx;
import static dev.sluice.worker.documents.Samples.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.parsing.Block;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OfficeTest extends ReadingFixture {
    @Test
    void aWordTableStaysBetweenItsParagraphs() throws IOException {
        String table =
                "<w:tbl><w:tr><w:tc>%s</w:tc><w:tc>%s</w:tc></w:tr><w:tr><w:tc>%s</w:tc><w:tc>%s</w:tc></w:tr></w:tbl>"
                        .formatted(paragraph("a"), paragraph("b"), paragraph("c"), paragraph("d"));
        assertThat(read("a.docx", docx(paragraph("Before") + table + paragraph("After"))))
                .containsExactly(text("Before"), new Block.Table(), row("a", "b"), row("c", "d"), text("After"));
    }

    @Test
    void aSheetGivesItsNameAndItsRows() throws IOException {
        assertThat(read(
                        "a.xlsx",
                        xlsx(
                                "Stock",
                                List.of(
                                        List.of("Report"),
                                        List.of(),
                                        List.of("sku", "price", "city"),
                                        List.of("A-1", "", "Oslo")))))
                .containsExactly(
                        new Block.Part(null, "Stock"),
                        new Block.Table(),
                        row("Report"),
                        row("sku", "price", "city"),
                        row("A-1", "", "Oslo"));
    }

    @Test
    void equalCellsOfAnOpenDocumentSheetAreAllThere() throws IOException {
        String sheet = """
                <t:table t:name='Stock'><t:table-row t:number-rows-repeated='2'>
                <t:table-cell t:number-columns-repeated='2'><x:p>7</x:p></t:table-cell><t:table-cell><x:p>Oslo</x:p></t:table-cell>
                </t:table-row><t:table-row t:number-rows-repeated='1048000'><t:table-cell t:number-columns-repeated='1024'/></t:table-row></t:table>
                """;
        assertThat(read("a.ods", openDocument("spreadsheet", sheet)))
                .containsExactly(
                        new Block.Part(null, "Stock"), new Block.Table(), row("7", "7", "Oslo"), row("7", "7", "Oslo"));
    }

    @Test
    void slidesAreNumberedWithTheEmptyOnes() throws IOException {
        assertThat(read(
                        "a.odp",
                        openDocument(
                                "presentation",
                                "<d:page><x:p>One</x:p></d:page><d:page/><d:page><x:p>Three</x:p></d:page>")))
                .containsExactly(page(1), text("One"), page(3), text("Three"));
    }

    @Test
    void noCompressionRatioIsTooHigh() throws IOException {
        assertThat(read("a.docx", docx(paragraph("again ".repeat(200)).repeat(5000))))
                .hasSize(5000);
    }

    @Test
    void aMailGivesItsHeadersBodyAndAttachments() throws IOException {
        byte[] mail = mail(
                "offer.pdf",
                pdf(pdf -> textPage(pdf, 0, "Ten crates")),
                "more.zip",
                zip("terms.md", "# Terms\nNet 30"));
        assertThat(read("a.eml", mail))
                .containsExactly(
                        text(
                                "Subject: Offer\nFrom: Sales <sales@example.org>\nTo: buyer@example.org\nDate: 2024-03-01T09:30:00Z"),
                        text("Да, see attached."),
                        new Block.Heading(1, "offer.pdf"),
                        text("Ten crates"),
                        new Block.Heading(1, "more.zip/terms.md"),
                        new Block.Heading(2, "Terms"),
                        text("Net 30"));
        assertThat(reading.title()).isEqualTo("Offer");
        assertThat(reading.warnings()).isEmpty();
        assertThat(reading.metadata())
                .isEqualTo(Map.of(
                        "from",
                        "Sales <sales@example.org>",
                        "to",
                        "buyer@example.org",
                        "subject",
                        "Offer",
                        "date",
                        "2024-03-01T09:30:00Z"));
    }

    @Test
    void anUnreadableAttachmentLeavesAWarningAndTheRestIsRead() throws IOException {
        assertThat(textOf(read(
                        "a.eml", mail("bad.pdf", "%PDF-1.7 cut".getBytes(UTF_8), "good.txt", "Fine".getBytes(UTF_8)))))
                .contains("Fine");
        assertThat(reading.warnings())
                .singleElement()
                .matches(warning -> warning.code() == ErrorCode.PARTLY_READ
                        && warning.detail().contains("bad.pdf"));
    }
}
