package dev.sluice.app.client;

import dev.sluice.app.client.sync.Sync;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `sluice ingest`.
@CommandLine.Command(
        name = "ingest",
        description = "Uploads files, folders and archives, and waits until they are processed. "
                + "Run again, it sends only what changed or failed.",
        footer = {
            "",
            "Examples:",
            "  sluice ingest ~/papers reports.zip --exclude '*.log'",
            "  sluice ingest /mnt/wiki --source wiki --prune --dry-run"
        })
public final class IngestCommand implements Callable<Integer> {
    @Mixin
    Connection connection = new Connection();

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, folders and archives.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "Names where the files come from. By default, this host and the folder.")
    @Nullable
    String source;

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Skips files and folders whose name or relative path matches.")
    List<String> excludes = new ArrayList<>();

    @Option(names = "--prune", description = "Deletes what is gone from this source.")
    boolean prune;

    @Option(
            names = "--force",
            description = "Prunes even if over half of the source would go, or an upload was refused.")
    boolean force;

    @Option(names = "--dry-run", description = "Shows what would be uploaded and deleted, and does neither.")
    boolean dryRun;

    @Option(names = "--reparse", description = "Sends every file, and has it parsed again.")
    boolean reparse;

    @Override
    public Integer call() {
        Sync.requireReadable(paths);
        if (source != null && source.isBlank()) {
            throw new CommandFailure("--source is empty. Give a name, or leave it out.");
        }
        Sync.Options options = new Sync.Options(source, excludes, prune, force, dryRun, reparse);
        return new Sync(connection.open(), options).run(paths).finish(connection.json);
    }
}
