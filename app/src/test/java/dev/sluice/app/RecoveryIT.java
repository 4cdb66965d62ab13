package dev.sluice.app;

import static dev.sluice.app.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RecoveryIT {
    private static final int ENTRIES = 600;

    @Test
    void killedAtEveryStageEveryDocumentEndsProcessedOnceWithTheSameChunks(@TempDir Path folder) throws IOException {
        byte[] archive = Samples.zip(IntStream.range(0, ENTRIES)
                .boxed()
                .flatMap(n -> n % 50 == 0
                        ? Stream.of(n + ".pdf", Samples.pdf("First page of " + n + ".", "Second page."))
                        : Stream.of(n + ".html", "<h1>Report " + n + "</h1><p>" + Samples.prose(n, 5 + n % 40)))
                .toArray());
        try (TestingServer server = new TestingServer(folder).start()) {
            Api.Reply upload = server.api.file("reports.zip", archive);
            List<Predicate<JsonNode>> moments = List.of(
                    _ -> true,
                    track -> track.path("documents_total").asInt() > 1,
                    track -> track.path("documents_searchable").asInt() > ENTRIES / 4,
                    track -> track.path("documents_processed").asInt() > ENTRIES / 3);
            for (Predicate<JsonNode> moment : moments) {
                server.api.awaitTrack(upload.track(), moment);
                server.kill();
                server.start();
            }
            JsonNode track = server.api.finish(upload);
            assertThat(track.path("documents_total").asInt()).isEqualTo(ENTRIES);
            assertThat(track.path("documents_processed").asInt()).isEqualTo(ENTRIES);
            awaitAllProcessed(server.api);

            Api unbroken = server.api.fresh();
            unbroken.finish(unbroken.file("reports.zip", archive));
            assertThat(withoutIds(server.api.contents())).hasSize(ENTRIES).isEqualTo(withoutIds(unbroken.contents()));
        }
    }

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
                    .until(() -> DataFiles.records(server.data(), "sluice.")
                            .toString()
                            .contains("xanthic"));
            api.delete("/documents/" + api.document("secret.txt").path("id").asString());
            Map<String, String> before = api.contents();
            List<String> found = api.search("What colour is the gate?");

            await().atMost(TestingServer.PATIENCE).ignoreExceptions().untilAsserted(() -> {
                assertThat(DataFiles.records(server.data(), "sluice.")).noneMatch(value -> value.contains("xanthic"));
                // Only the failed file's bytes are left, so the others cannot be parsed again.
                assertThat(DataFiles.records(server.data(), "sluice.blobs"))
                        .singleElement()
                        .asString()
                        .contains("%PDF");
            });
            assertThat(server.stop()).isZero();
            try (Stream<Path> files = Files.walk(server.data().resolve("ledger"))) {
                assertThat(files.filter(Files::isRegularFile))
                        .isNotEmpty()
                        .allSatisfy(file -> assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)
                                        .contains("xanthic"))
                                .isFalse());
            }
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

    private static void awaitAllProcessed(Api api) {
        await().atMost(TestingServer.PATIENCE)
                .until(() -> api.get("/documents?status=processed")
                                .json()
                                .path("total")
                                .asInt()
                        == ENTRIES);
    }

    private static Map<String, String> withoutIds(Map<String, String> contents) {
        contents.replaceAll((_, chunks) -> chunks.replaceAll("doc-[0-9a-f]+", ""));
        return contents;
    }
}
