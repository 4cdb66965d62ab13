package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class LogsTest {
    @Test
    void filesRotateAndAtMostTenAreKept(@TempDir Path folder) throws IOException {
        Logs.start(folder, 100);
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
