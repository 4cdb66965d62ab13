package dev.sluice.app.client;

import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/// `sluice retry`.
@CommandLine.Command(
        name = "retry",
        description = "Reads again, from their kept bytes, the documents that failed or have warnings. "
                + "Use it after installing Tesseract or raising a limit, and restarting the server.",
        footer = {"", "Example:", "  sluice retry --kb manuals"})
public final class RetryCommand implements Callable<Integer> {
    @Mixin
    Connection connection = new Connection();

    @Override
    public Integer call() {
        Report report = new Report();
        try (Progress progress = new Progress(connection.open(), report, 0, 0)) {
            progress.await("/documents/reprocess_failed", null, 0);
        }
        return report.finish(connection.json);
    }
}
