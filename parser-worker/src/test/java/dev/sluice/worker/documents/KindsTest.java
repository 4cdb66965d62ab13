package dev.sluice.worker.documents;

import static dev.sluice.worker.documents.Samples.docx;
import static dev.sluice.worker.documents.Samples.paragraph;
import static dev.sluice.worker.documents.Samples.pdf;
import static dev.sluice.worker.documents.Samples.png;
import static dev.sluice.worker.documents.Samples.scan;
import static dev.sluice.worker.documents.Samples.textPage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.parsing.Block;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KindsTest extends ReadingFixture {
    @ParameterizedTest
    @ValueSource(strings = {"a.txt", "a.zip", "a.html", "a"})
    void aFileIsReadAsWhatItIs(String name) throws IOException {
        assertThat(read(name, pdf(pdf -> textPage(pdf, 0, "From a PDF")))).containsExactly(page(1), text("From a PDF"));
        assertThat(reading.mediaType()).isEqualTo("application/pdf");
        assertThat(read(name, docx(paragraph("From Word")))).containsExactly(text("From Word"));
        assertThat(reading.mediaType()).endsWith("wordprocessingml.document");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BMW sold more cars.",
                "MZ is a make of motorcycle.",
                "From: the board\nSubject: pay\nAll of it stays.",
                "ID3 tags name songs."
            })
    void textThatBeginsLikeSomethingElseIsText(String note) throws IOException {
        assertThat(read("note", note)).containsExactly(text(note));
    }

    @Test
    void knownTextIsTextWhateverItsNameAndStart() throws IOException {
        text = true;
        assertThat(read("a.pdf", "%PDF-1.7 begins a PDF")).containsExactly(text("%PDF-1.7 begins a PDF"));
        assertThat(read("a.md", "# Hi *there*")).containsExactly(new Block.Heading(1, "Hi there"));
    }

    @Test
    void whatCannotBeReadSaysWhy() throws IOException {
        byte[] noise = new byte[5000];
        new Random(1).nextBytes(noise);
        byte[] word = docx(paragraph("Cut off"));
        assertThat(failure("a.bin", noise).code()).isEqualTo(ErrorCode.UNSUPPORTED_TYPE);
        assertThat(failure("a.pdf", noise).code()).isEqualTo(ErrorCode.CORRUPT);
        assertThat(failure("a.pdf", "%PDF-1.7\nsecret words".getBytes(UTF_8)))
                .satisfies(problem -> assertThat(problem.code()).isEqualTo(ErrorCode.CORRUPT))
                .satisfies(problem -> assertThat(problem.detail()).doesNotContain("secret"));
        assertThat(failure("a.docx", Arrays.copyOf(word, word.length / 2)).code())
                .isEqualTo(ErrorCode.CORRUPT);
        assertThat(failure("a.txt", " \n\t\n".getBytes(UTF_8)).code()).isEqualTo(ErrorCode.NO_TEXT);
    }

    @Test
    void emptyFilesAndPicturesFailAsUploadsAndAreSkippedInArchives() throws IOException {
        byte[] picture = png(scan("Words"));
        assertThat(failure("a.txt", new byte[0]).code()).isEqualTo(ErrorCode.NO_TEXT);
        assertThat(failure("a.png", picture))
                .matches(problem ->
                        problem.code() == ErrorCode.NO_TEXT && problem.detail().contains("Tesseract"));
        depth = 1;
        assertThat(failure("a.txt", new byte[0]).code()).isEqualTo(ErrorCode.EMPTY_FILE);
        assertThat(failure("a.png", picture).code()).isEqualTo(ErrorCode.UNSUPPORTED_TYPE);
    }

    @ParameterizedTest
    @CsvSource({
        "Untitled,",
        "Microsoft Word - plan.doc,",
        "report_v2.docx,",
        "PowerPoint Presentation,",
        "Slide 1,",
        "Document control,Document control",
        "1984,1984"
    })
    void aTitleThatAProgramLeftIsIgnored(String stated, String expected) throws IOException {
        read("a.html", "<title>" + stated + "</title><p>Text");
        assertThat(reading.title()).isEqualTo(expected);
    }
}
