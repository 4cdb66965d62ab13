package dev.sluice.ingest.imports;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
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
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Sends a checked export to the ledger, as the parts of one track.
public final class Delivery {
    private static final int PART_RECORDS = 250;
    private static final int PART_BYTES = 1 << 20;

    /// How far the log may run ahead of the store. All at once, the parts would lie before everybody else's commands.
    private static final int LEAD = 4 * PART_RECORDS;

    private static final Problem EDITED = new Problem(
            ErrorCode.SUPERSEDED,
            "The knowledge base has an edit of its own to an entity that this edit touches, which stays. If you want this one, make it by hand.");

    private final CommandLog commands;
    private final Store store;
    private final Caller caller;
    private final String trackId;
    private final @Nullable Volume allowance;
    private final Runnable checkTime;
    private final List<CatalogEntry.Archive> archives = new ArrayList<>();
    private final List<CatalogEntry.Document> documents = new ArrayList<>();
    private final List<CompletableFuture<Long>> edits = new ArrayList<>();
    private final List<CatalogEntry.Notice> notices = new ArrayList<>();
    private int bytes;
    private int parts;

    /// How many of the records sent so far the track will count.
    private long counted;

    /// @param allowance see [Command.Upload]
    /// @param checkTime refuses the rest once its chunks may have been swept away
    public Delivery(
            CommandLog commands,
            Store store,
            Caller caller,
            String trackId,
            @Nullable Volume allowance,
            Runnable checkTime) {
        this.checkTime = checkTime;
        this.commands = commands;
        this.store = store;
        this.caller = caller;
        this.trackId = trackId;
        this.allowance = allowance;
    }

    void send(Spool records) {
        sendPart(false);
        sendEdits(records);
        records.forEach((entry, size) -> {
            if (entry instanceof CatalogEntry.Archive archive) {
                archives.add(archive);
            } else if (entry instanceof CatalogEntry.Document document) {
                documents.add(document);
                counted += document.error() == null ? 1 : 0;
            }
            bytes += entry instanceof CatalogEntry.Edit ? 0 : size;
            sendIfFull();
        });
        sendPart(true);
    }

    private void sendEdits(Spool records) {
        List<GraphEdit> exported = new ArrayList<>();
        records.forEach((entry, _) -> {
            if (entry instanceof CatalogEntry.Edit edit) {
                exported.add(edit.edit());
            }
        });
        if (exported.isEmpty()) {
            return;
        }
        // Once the store shows this import's first part, it shows what an import that broke off has left.
        if (!shows(_ -> true)) {
            throw new SluiceException(ErrorCode.UNAVAILABLE, "The index is behind the log. Import again in a moment.");
        }
        EditPlan plan = EditPlan.of(
                exported,
                store.edits(caller.scope(), -1).items().stream()
                        .map(CatalogEntry.Edit::edit)
                        .toList());
        for (GraphEdit edit : plan.toMake()) {
            edits.add(commands.append(new Command.EditGraph(caller.scope(), edit, List.of())));
            sendIfFull();
        }
        for (GraphEdit edit : plan.skipped()) {
            notices.add(new CatalogEntry.Notice(
                    CatalogEntry.Notice.Kind.SKIPPED,
                    "(edit of " + edit.touches().getFirst() + ")",
                    EDITED));
            counted++;
            sendIfFull();
        }
    }

    private void sendIfFull() {
        if (bytes >= PART_BYTES || edits.size() + notices.size() + archives.size() + documents.size() >= PART_RECORDS) {
            sendPart(false);
            shows(track -> track.total() + track.skipped() + track.errors() >= counted - LEAD);
        }
    }

    private void sendPart(boolean last) {
        edits.forEach(Sends::await);
        checkTime.run();
        Command.Part part = new Command.Part(parts++, last, List.copyOf(notices));
        Sends.await(commands.append(
                new Command.Import(caller.scope(), caller.author(), trackId, part, archives, documents, allowance)));
        edits.clear();
        notices.clear();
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
