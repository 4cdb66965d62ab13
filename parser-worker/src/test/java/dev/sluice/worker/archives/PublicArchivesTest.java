package dev.sluice.worker.archives;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.parsing.ArchiveItem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PublicArchivesTest extends UnpackingFixture {
    @TestFactory
    Stream<DynamicTest> eachPublicArchiveGivesItsExpectedResult() throws IOException {
        return Files.readAllLines(publicData().resolve("archives.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .map(row ->
                        DynamicTest.dynamicTest(row[0], () -> check(row[0], row[1], Integer.parseInt(row[2]), row[3])));
    }

    private void check(String file, String outcome, int files, String oneEntry) throws IOException {
        name = file;
        unpack(Files.readAllBytes(publicData().resolve("archives").resolve(file)));

        // The table counts a nested archive as one file.
        assertThat(paths().stream()
                        .map(path -> path.replaceFirst("\\.zip/.*", ".zip"))
                        .distinct())
                .hasSize(files)
                .contains(oneEntry);
        assertThat(items.stream()
                        .filter(ArchiveItem.Unreadable.class::isInstance)
                        .map(item -> ((ArchiveItem.Unreadable) item).problem().code()))
                .isEqualTo(Collections.nCopies(outcome.equals("encrypted") ? files : 0, ErrorCode.ENCRYPTED));
    }

    @Test
    void ofThePublicDocumentsOnlyMailboxesAreContainersAndNoneIsSkippedInAnArchive() throws IOException {
        List<Packing.Item> documents = new ArrayList<>();
        try (Stream<Path> files = Files.list(publicData().resolve("documents"))) {
            for (Path file : files.sorted().toList()) {
                // A saved mail may begin with an MBOX separator, and then only its name tells the two apart.
                name = file.toString().endsWith(".eml") ? "mail.eml" : "misnamed.zip";
                byte[] bytes = Files.readAllBytes(file);
                assertThat(isContainer(bytes))
                        .as(file.toString())
                        .isEqualTo(file.toString().endsWith(".mbox"));
                documents.add(Packing.file("no-extension-" + documents.size(), bytes));
            }
        }

        unpack(Packing.ZIP.of(documents.toArray(Packing.Item[]::new)));

        assertThat(items)
                .hasSizeGreaterThanOrEqualTo(documents.size())
                .hasOnlyElementsOfType(ArchiveItem.Extracted.class);
    }

    @Test
    void aRar4ThatIsCutOffSaysSo() throws IOException {
        byte[] rar = Files.readAllBytes(publicData().resolve("archives/test-documents.rar"));

        assertThat(unpack(Arrays.copyOf(rar, rar.length / 2))).endsWith(Walk.REST + " failed CORRUPT");
    }
}
