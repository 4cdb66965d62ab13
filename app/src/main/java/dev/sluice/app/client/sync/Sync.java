package dev.sluice.app.client.sync;

import dev.sluice.app.client.Client;
import dev.sluice.app.client.CommandFailure;
import dev.sluice.app.client.Progress;
import dev.sluice.app.client.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One run of `sluice ingest`: lists the files, asks the server what it holds, sends the difference, and prunes.
public final class Sync {
    /// @param source what the external ids begin with; null for this host and each file's folder
    /// @param force whether to prune even if that looks like a dropped mount, or an upload was refused
    public record Options(
            @Nullable String source,
            List<String> excludes,
            boolean prune,
            boolean force,
            boolean dryRun,
            boolean reparse) {
        public static final Options PLAIN = new Options(null, List.of(), false, false, false, false);
    }

    private final Client client;
    private final Options options;
    private final Report report = new Report();

    public Sync(Client client, Options options) {
        this.client = client;
        this.options = options;
    }

    public static void requireReadable(List<Path> paths) {
        for (Path path : paths) {
            if (!Files.isReadable(path)) {
                throw new CommandFailure(path + " does not exist or cannot be read. Check the path.");
            }
        }
    }

    public Report run(List<Path> paths) {
        Listing listing = new Listing(paths, options, report);
        if (options.prune() && listing.sources().stream().noneMatch(Source::isWhole)) {
            throw new CommandFailure("--prune needs a folder, or a --source that these files are the whole of.");
        }
        Inventory inventory = Inventory.of(client, listing.sources());
        Plan plan = new Plan(listing.files(), inventory, options.reparse());
        report.planned(plan.changes().stream().map(Plan.Change::step).toList(), plan.unchanged(), options.dryRun());
        if (!options.dryRun()) {
            try (Progress progress = new Progress(client, report, plan.changes().size(), plan.bytes())) {
                plan.openTracks().forEach(progress::resume);
                progress.await(() -> new Uploader(progress, report, options.reparse()).send(plan.changes(), inventory));
            }
        }
        // Only now, so that a file that was renamed answers questions throughout.
        if (options.prune()) {
            new Pruning(client, report, options).prune(listing, inventory);
        }
        return report;
    }
}
