package dev.sluice.ingest.imports;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.core.records.Volume;
import dev.sluice.gateway.access.Caller;
import dev.sluice.ingest.Patience;
import dev.sluice.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Sends a checked export to the ledger, as the parts of one track.
public final class Delivery {
    private static final int PART_RECORDS = 250;
    private static final int PART_BYTES = 1 << 20;

    /// How far the log may run ahead of the store. All at once, the parts would lie before everybody else's commands.
    private static final int LEAD = 4 * PART_RECORDS;

    private final CommandLog commands;
    private final Store store;
    private final Caller caller;
    private final String trackId;
    private final @Nullable Volume allowance;
    private final List<CatalogEntry.Archive> archives = new ArrayList<>();
    private final List<CatalogEntry.Document> documents = new ArrayList<>();
    private final List<CompletableFuture<Long>> edits = new ArrayList<>();
    private @Nullable Map<GraphEdit, Integer> editsThere;
    private int bytes;
    private int parts;
    private long parsed;

    /// @param allowance see [Command.Upload]
    public Delivery(CommandLog commands, Store store, Caller caller, String trackId, @Nullable Volume allowance) {
        this.commands = commands;
        this.store = store;
        this.caller = caller;
        this.trackId = trackId;
        this.allowance = allowance;
    }

    void send(Spool records) {
        sendPart(false);
        records.forEach((entry, size) -> {
            if (entry instanceof CatalogEntry.Edit edit) {
                send(edit.edit());
            } else if (entry instanceof CatalogEntry.Archive archive) {
                archives.add(archive);
            } else if (entry instanceof CatalogEntry.Document document) {
                documents.add(document);
                parsed += document.error() == null ? 1 : 0;
            }
            bytes += size;
            if (bytes >= PART_BYTES || edits.size() + archives.size() + documents.size() >= PART_RECORDS) {
                sendPart(false);
                shows(track -> track.total() + track.skipped() + track.errors() >= parsed - LEAD);
            }
        });
        sendPart(true);
    }

    /// An edit that is made twice can mean something else, so those that are there already are left out.
    private void send(GraphEdit edit) {
        if (editsThere == null) {
            // Once the store shows this import's first part, it shows what an import that broke off has left.
            if (!shows(_ -> true)) {
                throw new SluiceException(
                        ErrorCode.UNAVAILABLE, "The index is behind the log. Import again in a moment.");
            }
            editsThere = store.edits(caller.scope(), -1).items().stream()
                    .collect(Collectors.toMap(CatalogEntry.Edit::edit, _ -> 1, Integer::sum));
        }
        if (requireNonNullElse(editsThere.computeIfPresent(edit, (_, count) -> count - 1), -1) < 0) {
            edits.add(commands.append(new Command.EditGraph(caller.scope(), edit, List.of())));
        }
    }

    private void sendPart(boolean last) {
        edits.forEach(Sends::await);
        Command.Part part = new Command.Part(parts++, last, List.of());
        Sends.await(commands.append(
                new Command.Import(caller.scope(), caller.author(), trackId, part, archives, documents, allowance)));
        edits.clear();
        archives.clear();
        documents.clear();
        bytes = 0;
    }

    private boolean shows(Predicate<CatalogEntry.Track> progress) {
        return new Patience()
                .await(() -> store.track(caller.scope(), trackId).filter(progress))
                .isPresent();
    }
}
