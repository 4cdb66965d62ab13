package dev.sluice.worker.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sluice.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Files from the test resources of other projects, each with a phrase that its own project expects in it.
class PublicDocumentsTest extends ReadingFixture {
    private final Path data = Path.of(System.getProperty("sluice.data", "absent"));

    @TestFactory
    Stream<DynamicTest> everyDocumentGivesItsExpectedResult() throws IOException {
        Path list = data.resolve("documents.tsv");
        assumeTrue(Files.exists(list), "The public data is not at " + data);
        return Files.readAllLines(list).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                // A mailbox is split into messages before any is read.
                .filter(row -> !row[0].endsWith(".mbox"))
                .map(row -> dynamicTest(row[0], () -> check(row[0], row[1], row[2])));
    }

    private void check(String name, String outcome, String phrase) throws IOException {
        byte[] bytes = Files.readAllBytes(data.resolve("documents").resolve(name));
        tesseract = null;
        if (outcome.equals("encrypted")) {
            assertThat(failure(name, bytes).code()).isEqualTo(ErrorCode.ENCRYPTED);
            return;
        }
        if (outcome.equals("scan")) {
            useOcr();
        }
        assertThat(comparable(textOf(read(name, bytes)))).contains(comparable(phrase));
        assertThat(comparable(textOf(read("no-extension", bytes)))).contains(comparable(phrase));
    }

    private static String comparable(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\s+", " ");
    }
}
