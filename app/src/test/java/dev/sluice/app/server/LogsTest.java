package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.metrics.Trail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import tools.jackson.databind.JsonNode;

class LogsTest {
    private static final String FORGED = "a\n2027-01-01T00:00:00.000Z ERROR forged\r\u2028\u001b[2K";

    @Test
    void neitherAMessageNorAnIdNorAnExceptionBeginsALine(@TempDir Path folder) throws IOException {
        Logs.start(folder, false);
        LoggerFactory.getLogger("elsewhere")
                .atWarn()
                .addKeyValue("id", FORGED)
                .setCause(new IOException(FORGED, new IOException(FORGED)))
                .log(FORGED);

        String log = Files.readString(folder.resolve("sluice.log"));
        assertThat(log).doesNotContain("\r", "\u2028", "\u001b");
        assertThat(log.lines().skip(1)).isNotEmpty().allMatch(line -> line.startsWith("  | "));
    }

    @Test
    void aJsonLineHasTheIdsAsFields(@TempDir Path folder) throws IOException {
        Logs.start(folder, true);
        try (var _ = MDC.putCloseable(Trail.REQUEST_ID, "req-1")) {
            Trail.failed("track-1", "doc-1", ErrorCode.CORRUPT);
        }
        LoggerFactory.getLogger("elsewhere").warn(FORGED, new IOException(FORGED));

        List<String> lines = Files.readAllLines(folder.resolve("sluice.log"));
        assertThat(lines).hasSize(2);
        assertThat(Json.MAPPER.readTree(lines.getFirst()).valueStream().map(JsonNode::asString))
                .endsWith("Document failed", "req-1", "track-1", "doc-1", "CORRUPT");
        assertThat(Json.MAPPER.readTree(lines.getLast()).path("exception").asString())
                .contains("IOException: a\n2027");
    }

    @Test
    void filesRotateAndAtMostTenAreKept(@TempDir Path folder) throws IOException {
        Logs.start(folder, false, 100);
        Logger log = LoggerFactory.getLogger("elsewhere");
        await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(1)).until(() -> {
            log.warn("{} a\nforged", "x".repeat(100));
            return Files.exists(folder.resolve("sluice.9.log"));
        });
        IntStream.range(0, 100).forEach(_ -> log.warn("x".repeat(100)));

        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files)
                    .hasSize(10)
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("\nforged"));
        }
    }
}
