package dev.sluice.app.client;

import dev.sluice.core.export.ExportReader;
import dev.sluice.core.kafka.Erasure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/// `sluice import`.
@CommandLine.Command(
        name = "import",
        description = "Reads an export into a knowledge base, with no parsing and no LLM call. "
                + "It overwrites nothing, and can be run again. It needs an admin's key.",
        footer = {
            "",
            "Examples:",
            "  sluice import default.sluice.gz",
            "  sluice import manuals.sluice.gz --kb manuals --url https://sluice.example"
        })
public final class ImportCommand implements Callable<Integer> {
    /// It reads the file that was opened, even if another takes its name meanwhile.
    private record FileBody(FileChannel file, long length) implements Client.Body {
        @Override
        public String contentType() {
            return "application/gzip";
        }

        @Override
        public void writeTo(OutputStream out) throws IOException {
            Channels.newInputStream(file.position(0)).transferTo(out);
        }

        /// The server answers when its index has nearly caught up.
        @Override
        public Duration answerTime() {
            return Erasure.LONGEST_GRACE;
        }
    }

    @Mixin
    Connection connection = new Connection();

    @Parameters(paramLabel = "FILE", description = "What `sluice export` wrote.")
    Path file = Path.of("");

    @Override
    public Integer call() throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new CommandFailure(file + " is not a file that can be read. Check the path.");
        }
        Report report = new Report();
        try (FileChannel channel = FileChannel.open(file)) {
            // The server would refuse it too, but only after all of it had been sent.
            int documents = (int)
                    new ExportReader(Channels.newInputStream(channel)).end().documents();
            createKnowledgeBase();
            try (Progress progress = new Progress(connection.open(), report, documents, channel.size())) {
                progress.await("/admin/import", new FileBody(channel, channel.size()), documents);
            }
        }
        return report.finish(connection.json);
    }

    private void createKnowledgeBase() {
        String kb = connection.kb;
        if (kb != null) {
            Client tenant = connection.openTenant();
            if (!tenant.get("/kbs").path("kbs").findValuesAsString("id").contains(kb)) {
                tenant.post("/admin/kbs", Map.of("id", kb));
                Terminal.note("Created the knowledge base " + kb);
            }
        }
    }
}
