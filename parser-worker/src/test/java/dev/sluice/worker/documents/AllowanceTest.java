package dev.sluice.worker.documents;

import static dev.sluice.worker.documents.Samples.docx;
import static dev.sluice.worker.documents.Samples.docxWithPicture;
import static dev.sluice.worker.documents.Samples.mail;
import static dev.sluice.worker.documents.Samples.paragraph;
import static dev.sluice.worker.documents.Samples.png;
import static dev.sluice.worker.documents.Samples.scan;
import static dev.sluice.worker.documents.Samples.xlsx;
import static dev.sluice.worker.documents.Samples.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.parsing.Budgets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/// Each test shows that exactly the limit passes, and that one less does not.
class AllowanceTest extends ReadingFixture {
    private static final long MUCH = 1 << 30;
    private static final byte[] KILOBYTE = "word ".repeat(200).getBytes(UTF_8);

    @Test
    void textIsCountedInBytes() throws IOException {
        assertLimit(
                ErrorCode.TEXT_TOO_LARGE,
                9,
                limit -> new Budgets(9, MUCH, MUCH, 5, limit),
                "a.txt",
                "Köln\n\nOs".getBytes(UTF_8));
    }

    @Test
    void aParserCannotHideThatTheTextIsTooLarge() throws IOException {
        budgets = new Budgets(99, MUCH, MUCH, 5, 1500);
        String kilobyte = new String(KILOBYTE, UTF_8);
        assertThat(failure("a.xlsx", xlsx("Sheet", List.of(List.of(kilobyte), List.of(kilobyte))))
                        .code())
                .isEqualTo(ErrorCode.TEXT_TOO_LARGE);
        assertThat(failure("a.eml", mail("a.txt", KILOBYTE, "b.txt", KILOBYTE)).code())
                .isEqualTo(ErrorCode.TEXT_TOO_LARGE);
    }

    @Test
    void thePartsOfAnOfficeFileAreCounted() throws IOException {
        assertLimit(
                ErrorCode.TOO_MANY_ENTRIES,
                4,
                limit -> new Budgets(limit, MUCH, MUCH, 5, MUCH),
                "a.docx",
                docx(paragraph("Hi"), "a.xml", "<a/>"));
    }

    @Test
    void aPartIsMeasuredWhateverItsHeaderSays() throws IOException {
        byte[] word = docx(paragraph("Hi"), "a.xml", KILOBYTE);
        assertLimit(ErrorCode.ENTRY_TOO_LARGE, 1000, limit -> new Budgets(9, limit, MUCH, 5, MUCH), "a.docx", word);

        int lastRecord = new String(word, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(word).order(ByteOrder.LITTLE_ENDIAN).putInt(lastRecord + 24, 10);
        assertThat(failure("a.docx", word).code()).isEqualTo(ErrorCode.ENTRY_TOO_LARGE);
    }

    @Test
    void anOfficeFilesOwnPartsAddNothingToTheUpload() throws IOException {
        unpackedBytes = budgets.unpackedSize();
        read("a.docx", docxWithPicture(paragraph("Hi"), png(scan("Logo"))));
        assertThat(reading.embeddedBytes()).isZero();
    }

    @Test
    void attachmentsAreHeldToTheSizeOfAnEntry() throws IOException {
        assertLimit(
                ErrorCode.ENTRY_TOO_LARGE,
                1000,
                limit -> new Budgets(9, limit, MUCH, 5, MUCH),
                "a.eml",
                mail("a.txt", KILOBYTE));
        assertLimit(
                ErrorCode.ENTRY_TOO_LARGE,
                1000,
                limit -> new Budgets(9, limit, MUCH, 5, MUCH),
                "a.eml",
                mail("a.zip", zip("a.txt", KILOBYTE)));
    }

    @Test
    void attachmentsAreCountedThroughTheirArchives() throws IOException {
        byte[] mail = mail("a.zip", zip("a.txt", "One", "b.txt", "Two"), "c.txt", KILOBYTE);
        assertLimit(ErrorCode.TOO_MANY_ENTRIES, 4, limit -> new Budgets(limit, MUCH, MUCH, 5, MUCH), "a.eml", mail);
    }

    @Test
    void attachmentsAddToWhatTheUploadHasSpent() throws IOException {
        unpackedBytes = 500;
        assertLimit(
                ErrorCode.UNPACKED_TOO_LARGE,
                2500,
                limit -> new Budgets(9, MUCH, limit, 5, MUCH),
                "a.eml",
                mail("a.txt", KILOBYTE, "b.txt", KILOBYTE));
        assertThat(reading.embeddedBytes()).isEqualTo(2000);
    }

    @Test
    void levelsAreCountedFromTheUploadThroughMailsAndArchives() throws IOException {
        depth = 1;

        byte[] mail = mail("a.zip", zip("b.zip", zip("c.eml", mail("a.txt", KILOBYTE))));
        assertLimit(ErrorCode.NESTED_TOO_DEEP, 4, limit -> new Budgets(99, MUCH, MUCH, limit, MUCH), "a.eml", mail);
    }

    private void assertLimit(ErrorCode code, int exact, IntFunction<Budgets> limits, String name, byte[] bytes)
            throws IOException {
        budgets = limits.apply(exact);
        read(name, bytes);
        assertThat(reading.warnings()).isEmpty();
        budgets = limits.apply(exact - 1);
        Problem problem = failure(name, bytes);
        assertThat(problem.code()).isEqualTo(code);
        assertThat(problem.detail()).contains("limits.");
    }
}
