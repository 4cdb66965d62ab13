package dev.sluice.app;

import static dev.sluice.app.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RecoveryIT {
    @Test
    void aRemovedStoreIsRebuiltWithoutParsingAfterReplacementsDeletesAndCompaction(@TempDir Path folder)
            throws IOException {
        try (TestingServer server = new TestingServer(folder, "SLUICE_KAFKA_ERASE_TIME", "8s").start()) {
            Api api = server.api;
            api.finish(api.file("rules.txt", utf8("The old gate was painted xanthic."), "external_id", "rules"));
            api.finish(api.file("rules.txt", utf8("The new gate is painted green."), "external_id", "rules"));
            api.finish(api.file(
                    "p.zip",
                    Samples.zip("a.txt", "The weir is xanthic.", "b.txt", "The mill is old."),
                    "external_id",
                    "p"));
            api.finish(api.file(
                    "p.zip",
                    Samples.zip("b.txt", "The mill is old.", "c.txt", "The lock is new."),
                    "external_id",
                    "p"));
            api.finish(api.text("secret.txt", "The password of the pump is xanthic."));
            api.finish(api.file("bad.pdf", Samples.corruptPdf()));
            await().ignoreExceptions()
                    .until(() -> DataFiles.records(server.data().resolve("kafka"), "sluice.")
                            .toString()
                            .contains("xanthic"));
            api.delete("/documents/" + api.document("secret.txt").path("id").asString());
            Map<String, String> before = api.contents();
            List<String> found = api.search("What colour is the gate?");

            await().atMost(TestingServer.PATIENCE).ignoreExceptions().untilAsserted(() -> {
                assertThat(DataFiles.records(server.data().resolve("kafka"), "sluice."))
                        .noneMatch(value -> value.contains("xanthic"));
                // Only the failed file's bytes are left, so the others cannot be parsed again.
                assertThat(DataFiles.records(server.data().resolve("kafka"), "sluice.blobs"))
                        .singleElement()
                        .asString()
                        .contains("%PDF");
            });
            assertThat(server.stop()).isZero();
            DataFiles.remove(server.data().resolve("store"));
            DataFiles.remove(server.data().resolve("ledger"));
            server.start();

            assertThat(api.paths()).containsExactly("bad.pdf", "p.zip/b.txt", "p.zip/c.txt", "rules.txt");
            await().atMost(TestingServer.PATIENCE)
                    .untilAsserted(() -> assertThat(api.contents()).isEqualTo(before));
            assertThat(api.search("What colour is the gate?")).isEqualTo(found);
            assertThat(api.delete("/documents/"
                                    + api.document("rules.txt").path("id").asString())
                            .status())
                    .isEqualTo(200);
        }
    }

    @Test
    void aDeletedDocumentLeavesEveryFileAndGivesItsRoomBack(@TempDir Path folder) throws IOException {
        try (TestingModelServer standIn = new TestingModelServer();
                TestingServer server = ModelledServer.of(folder, standIn, "SLUICE_KAFKA_ERASE_TIME", "8s")
                        .start()) {
            Api api = server.api;
            Path data = server.data();
            api.finish(api.text("stays.txt", "The weir was mended in spring."));
            Supplier<Long> used = () -> await().ignoreExceptions()
                    .until(
                            () -> DataFiles.size(data.resolve("store")) + DataFiles.logSize(data.resolve("kafka")),
                            Objects::nonNull);
            long before = used.get();

            String text = "<title>The xanthic gate</title><p>The gate is xanthic. " + Samples.prose(1, 20_000);
            api.finish(api.file("gate.html", utf8(text), "metadata", "{\"colour\": \"xanthic\"}"));
            await().ignoreExceptions().until(() -> DataFiles.indexHolds(data.resolve("store"), "xanthic"));
            long grown = used.get() - before;
            // A stop writes the ledger's state to its files.
            server.stop();
            assertThat(DataFiles.ledgerHolds(data, "xanthic")).isTrue();
            server.start();
            api.delete("/documents/" + api.document("gate.html").path("id").asString());

            await().ignoreExceptions().untilAsserted(() -> {
                assertThat(DataFiles.records(data.resolve("kafka"), "")).noneMatch(value -> value.contains("xanthic"));
                assertThat(DataFiles.indexHolds(data.resolve("store"), "xanthic"))
                        .as("index")
                        .isFalse();
                assertThat(DataFiles.ledgerHolds(data, "xanthic")).as("ledger").isFalse();
                assertThat(used.get() - before).isLessThan(grown / 10);
            });
            assertThat(api.search("When was the weir mended?")).containsExactly("stays.txt");
        }
    }

    @Test
    void installingTesseractAndRetryingRepairsAScan(@TempDir Path folder, @TempDir Path tools) throws Exception {
        Path scan = Path.of(System.getProperty("sluice.data"), "documents/testOCR.pdf");
        assumeTrue(
                Files.exists(scan) && Files.exists(Path.of("/usr/bin/tesseract")),
                "Needs the public data and Tesseract");
        for (String tool : List.of("bash", "dirname", "readlink", "grep")) {
            Files.createSymbolicLink(tools.resolve(tool), Path.of("/usr/bin", tool));
        }
        try (TestingServer server = new TestingServer(
                        folder, "PATH", tools.toString(), "JAVA_HOME", System.getProperty("java.home"))
                .start()) {
            JsonNode error = server.api
                    .finish(server.api.file("scan.pdf", Files.readAllBytes(scan)))
                    .at("/errors/0");
            assertThat(error.toString()).contains("NO_TEXT", "Tesseract");

            server.stop();
            server.environment.remove("PATH");
            server.start();
            assertThat(server.run("retry").out()).contains("1 processed, 0 failed");
            assertThat(server.api.chunks(server.api.document("scan.pdf")).toString())
                    .contains("Happy New Year");
        }
    }
}
