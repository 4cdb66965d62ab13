package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.models.testing.TestingModelServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/// A folder of many files, on a server that is killed midway. `-Dsluice.files=10000` gives the full size.
class LargeFolderIT {
    private static final int FILES = Integer.getInteger("sluice.files", 1_000);

    @Test
    void ingestShowsRateAndTimeLeftSurvivesARestartAndThenUploadsNothing(@TempDir Path folder) throws Exception {
        for (int n = 0; n < FILES; n++) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("in/" + n / 500)).resolve(n + ".txt"), "Note " + n + ".");
        }
        try (TestingModelServer standIn = new TestingModelServer();
                TestingServer server = ModelledServer.of(
                                folder,
                                standIn,
                                "SLUICE_LIMITS_BATCH_ITEMS",
                                "50",
                                "SLUICE_LIMITS_BACKLOG_SIZE",
                                Integer.toString(4_000 + 3 * FILES))
                        .start()) {
            Path output = folder.resolve("ingest.log");
            Process ingest = server.builder("ingest", "in")
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                await().atMost(TestingServer.PATIENCE).until(() -> count(server, "processed") > 0);
                assertThat(count(server, "all"))
                        .as("some files are still to be sent")
                        .isLessThan(FILES);
                server.kill();
                server.start();
                assertThat(ingest.waitFor(Duration.ofMinutes(10))).isTrue();
            } finally {
                ingest.destroyForcibly();
            }

            assertThat(Files.readString(output))
                    .containsPattern("Processed \\d+/" + FILES + " .* at [0-9.]+/s.* \\d+:\\d\\d:\\d\\d left")
                    .contains("Waiting: BACKLOG_FULL", "broke off", FILES + " processed, 0 failed, 0 skipped");
            assertThat(ingest.exitValue()).isZero();
            assertThat(count(server, "all")).isEqualTo(FILES);
            JsonNode second = new Cli(server.api, folder).json("ingest", "in");
            assertThat(second.path("track_ids")).isEmpty();
            assertThat(second.path("files_unchanged").asInt()).isEqualTo(FILES);
        }
    }

    private static int count(TestingServer server, String status) {
        return server.api
                .get("/documents/status_counts")
                .json()
                .at("/status_counts/" + status)
                .asInt();
    }
}
