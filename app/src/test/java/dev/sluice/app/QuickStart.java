package dev.sluice.app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// JVM options for the tests' servers, which live for seconds and are started some fifty times: no optimising compiler,
/// and an archive of the classes that a first server loaded.
final class QuickStart {
    private static final String QUICK = "-XX:TieredStopAtLevel=1 -Xlog:disable";

    private static String options;

    private QuickStart() {}

    static synchronized String options() {
        if (options == null) {
            options = QUICK + " -XX:SharedArchiveFile=" + archive();
        }
        return options;
    }

    private static Path archive() {
        try {
            Path folder = Files.createTempDirectory(TestingServer.RELEASE.getParent(), "quick-start");
            Path archive = folder.resolve("server.jsa");
            try (TestingServer first =
                    new TestingServer(folder, "SLUICE_JAVA_OPTS", QUICK + " -XX:ArchiveClassesAtExit=" + archive)) {
                Api api = first.start().api;
                api.finish(api.text("weir.txt", "The weir was mended in spring."));
                api.ask("When was the weir mended?");
                first.stop();
            }
            return archive;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
