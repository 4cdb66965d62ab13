package dev.sluice.app.client;

import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/// `sluice retry`.
@CommandLine.Command(
        name = "retry",
        description = "Reads again, from their kept bytes, the documents that failed or have warnings.",
        footer = {"", "Use it after installing Tesseract or raising a limit, and restarting the server."})
public final class RetryCommand implements Callable<Integer> {
    @Mixin
    Connection connection = new Connection();

    @Override
    public Integer call() {
        Client client = connection.open();
        Report report = new Report();
        try (Progress progress = new Progress(client, report, 1)) {
            progress.add(
                    client.post("/documents/reprocess_failed", Map.of())
                            .path("track_id")
                            .asString(),
                    1);
            progress.await();
        }
        return report.finish(connection.json);
    }
}
