package dev.sluice.app.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.export.ExportReader;
import dev.sluice.core.settings.Units;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/// `sluice export`.
@CommandLine.Command(
        name = "export",
        description = "Writes a knowledge base to one file: its documents as they were read, its graph and the edits. "
                + "It needs an admin's key.",
        footer = {"", "Examples:", "  sluice export", "  sluice export --kb manuals /backup/manuals.sluice.gz --force"})
public final class ExportCommand implements Runnable {
    private static final Duration BACKLOG_PATIENCE = Duration.ofMinutes(1);

    private record Summary(String file, long bytes, long documents, long chunks, long edits, long unfinished) {}

    @Mixin
    Connection connection = new Connection();

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "By default, the knowledge base's name and .sluice.gz.")
    @Nullable
    Path given;

    @Option(names = "--force", description = "Replaces FILE if it exists.")
    boolean force;

    @Override
    public void run() {
        Path file = requireNonNullElse(
                given, Path.of(requireNonNullElse(connection.kb, Scope.DEFAULT_NAME) + ExportLine.SUFFIX));
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CommandFailure(file + " is a folder or a device. Name a file.");
        } else if (!force && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new CommandFailure(file + " exists. Name another file, or add --force to replace it.");
        }
        Summary summary;
        try {
            Client client = connection.open();
            awaitParsing(client);
            summary = write(client, file);
        } catch (IOException | UncheckedIOException e) {
            throw new CommandFailure("Cannot write " + file + " (" + e + "). Check the folder and its free space.", e);
        }
        connection.print(
                Json.MAPPER.valueToTree(summary),
                "Exported " + summary.documents() + " documents, " + summary.chunks() + " chunks and " + summary.edits()
                        + " edits to " + file + " (" + Units.size(summary.bytes()) + ")");
        if (summary.unfinished() > 0) {
            Terminal.note("The export lacks the text of " + summary.unfinished()
                    + " files that had not been read yet. Export again when `sluice status` shows no backlog.");
        }
    }

    /// What was uploaded a moment ago belongs in the export, but a knowledge base that is never idle needs one too.
    private static void awaitParsing(Client client) {
        for (Instant deadline = Instant.now().plus(BACKLOG_PATIENCE);
                Instant.now().isBefore(deadline); ) {
            JsonNode stages = client.get("/documents/overview").path("stages");
            if (stages.path("queued").asLong() + stages.path("parsing").asLong() == 0) {
                return;
            }
            Terminal.noteOnce("backlog", "Waiting up to a minute for the files that are still being read.");
            Client.pause(Duration.ofMillis(250));
        }
    }

    /// The file gets its name only once it is on disk and has been read back whole. Only its owner can read it.
    private Summary write(Client client, Path file) throws IOException {
        Path draft = Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), ".sluice-export", ".part");
        draft.toFile().deleteOnExit();
        try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            client.download("/admin/export", in -> copy(in, out));
            out.force(true);
        }
        ExportLine.End end;
        try (InputStream in = Files.newInputStream(draft)) {
            end = new ExportReader(in).end();
        }
        if (force) {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(draft, file);
        }
        return new Summary(
                file.toString(), Files.size(file), end.documents(), end.chunks(), end.edits(), end.unfinished());
    }

    /// A failure to write is unchecked, since the client would take it for the server's and ask again.
    private static long copy(InputStream in, FileChannel file) throws IOException {
        file.truncate(0);
        byte[] buffer = new byte[1 << 16];
        OutputStream out = Channels.newOutputStream(file);
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            try {
                out.write(buffer, 0, count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return file.size();
    }
}
