package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// Runs a scenario of `src/test/clients/browser` in Chromium.
final class Browser {

    private Browser() {}

    /// Skips the test if Chromium is absent.
    static Path require() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> abort("Install Chromium, as `chromium` on the PATH"));
    }

    /// Fails on any error in the console, and on any request that leaves the server.
    static void run(String scenario, Api api, String... arguments) throws IOException, InterruptedException {
        String[] all = Stream.concat(Stream.of(require().toString()), Stream.of(arguments))
                .toArray(String[]::new);
        assertThat(NpmClients.run("browser/" + scenario + ".js", api, all)).hasToString("[]");
    }
}
