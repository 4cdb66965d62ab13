package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/// Runs a scenario of `src/test/clients/browser` in Chromium.
final class Browser {
    private static final Path CLIENTS = Path.of(System.getProperty("sluice.root"), "app/src/test/clients");

    private Browser() {}

    /// Skips the test if Chromium or Playwright is absent.
    static Path require() {
        assumeTrue(Files.exists(CLIENTS.resolve("node_modules/playwright-core")), "Run `npm install` in " + CLIENTS);
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> abort("Install Chromium, as `chromium` on the PATH"));
    }

    /// @param variables further ones for the scenario's environment
    static void run(String scenario, Api api, Map<String, String> variables) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("node", "browser/" + scenario + ".js")
                .directory(CLIENTS.toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(variables);
        builder.environment()
                .putAll(Map.of(
                        "CHROMIUM",
                        require().toString(),
                        "SERVER",
                        "http://127.0.0.1:" + api.port(),
                        "KEY",
                        api.key(),
                        "KB",
                        api.kb()));
        Process node = builder.start();
        String output = new String(node.getInputStream().readAllBytes(), UTF_8);
        assertThat(node.waitFor()).as(output).isZero();
    }
}
