package dev.sluice.app;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// A real nginx in the foreground.
final class Nginx implements AutoCloseable {
    private static final Path PROGRAM = Path.of("/usr/sbin/nginx");

    private final Process process;

    /// Skips the test where nginx is absent.
    ///
    /// @param site what goes into the `http` block
    Nginx(Path folder, String site) throws IOException {
        assumeTrue(Files.isExecutable(PROGRAM), "nginx is not installed");
        Files.writeString(folder.resolve("nginx.conf"), """
                daemon off; master_process off; pid nginx.pid; events {}
                http {
                  access_log off;
                  client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
                  %s
                }""".formatted(site));
        process = new ProcessBuilder(PROGRAM.toString(), "-p", folder.toString(), "-c", "nginx.conf", "-e", "error.log")
                .start();
        await().until(() -> Files.exists(folder.resolve("nginx.pid")));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
