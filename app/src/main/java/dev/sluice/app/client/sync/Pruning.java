package dev.sluice.app.client.sync;

import dev.sluice.app.client.Client;
import dev.sluice.app.client.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Gatherers;

/// Deletes what is gone from a source, unless it may only seem gone. It deletes for every source or for none.
final class Pruning {
    private static final int BATCH = 500;
    private static final String OVERRIDE = " A dropped mount looks the same. If they are really gone, add --force.";

    private final Client client;
    private final Report report;
    private final Sync.Options options;

    Pruning(Client client, Report report, Sync.Options options) {
        this.client = client;
        this.report = report;
        this.options = options;
    }

    void prune(Listing listing, Inventory inventory) {
        if (listing.failed()) {
            report.refuse("Nothing was pruned, because not everything could be listed. Mend that, and run this again.");
            return;
        }
        Set<Inventory.Held> gone = new TreeSet<>(Comparator.comparing(Inventory.Held::externalId));
        for (Source source : listing.sources().stream().filter(Source::isWhole).toList()) {
            List<Inventory.Held> held =
                    inventory.files().values().stream().filter(source::owns).toList();
            List<Inventory.Held> missing = held.stream()
                    .filter(file -> !listing.files().containsKey(file.externalId()) && !source.skipped(file))
                    .toList();
            if (2 * missing.size() > held.size() && !options.force()) {
                report.refuse("Nothing was pruned, because " + missing.size() + " of the " + held.size() + " files of "
                        + source.externalId("").replaceFirst(":$", "") + " would go." + OVERRIDE);
                return;
            }
            gone.addAll(missing);
        }
        if (!gone.isEmpty() && !listing.emptyFolders().isEmpty() && !options.force()) {
            report.refuse(
                    "Nothing was pruned, because " + listing.emptyFolders().getFirst() + " has no files." + OVERRIDE);
            return;
        }
        if (!gone.isEmpty() && !report.allArrived() && !options.force()) {
            report.refuse(
                    "Nothing was pruned, because not every file was taken, and one that was renamed would be lost. "
                            + "Mend that, or add --force.");
            return;
        }

        gone.stream()
                .gather(Gatherers.windowFixed(Math.min(BATCH, inventory.batchItems())))
                .forEach(this::delete);
    }

    private void delete(List<Inventory.Held> files) {
        if (!options.dryRun()) {
            client.delete(
                    "/documents/delete_document",
                    Map.of("doc_ids", files.stream().map(Inventory.Held::id).toList()));
        }
        files.forEach(file -> report.deleted(file.filePath()));
    }
}
