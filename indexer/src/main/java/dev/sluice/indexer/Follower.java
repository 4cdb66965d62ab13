package dev.sluice.indexer;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Progress;
import dev.sluice.store.Projection;
import dev.sluice.store.StoredDocument;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/// The writer's loop.
final class Follower {
    private static final Duration TURN = Duration.ofMillis(40);
    private static final Duration COMMIT_EVERY = Duration.ofSeconds(5);
    /// Bounds the records held in memory, whether to be coalesced or to wait for their chunks.
    private static final int MOST_HELD = 50_000;

    private final CatalogLog log;
    private final Projection store;
    private final Loads loads;
    private final Embedding embedding;
    private final Reports reports;
    private final Checkpoints checkpoints;
    private final HeldReceipts receipts;
    /// How far reads showed the log when this writer took over.
    private final Map<Integer, Long> shownBefore;

    private final RefreshPace pace = new RefreshPace(System::nanoTime);
    private boolean caughtUp;
    private boolean uncommitted = true;
    private Map<Integer, Long> refreshedTo = Map.of();

    Follower(
            CatalogLog log,
            Projection store,
            Loads loads,
            Embedding embedding,
            Reports reports,
            Checkpoints checkpoints) {
        this.log = log;
        this.store = store;
        this.loads = loads;
        this.embedding = embedding;
        this.reports = reports;
        this.checkpoints = checkpoints;
        this.receipts = new HeldReceipts(log, store);
        this.shownBefore = new HashMap<>(store.shown().positions());
        shownBefore.keySet().retainAll(log.positions().keySet());
    }

    void follow(BooleanSupplier going, Runnable onCaughtUp) {
        Deadline nextCommit = Deadline.in(COMMIT_EVERY);
        while (going.getAsBoolean()) {
            if (loads.size() < MOST_HELD) {
                Collection<CatalogLog.Change> changes = read(going);
                if (isReplaying() && !going.getAsBoolean()) {
                    return;
                }
                changes.forEach(this::apply);
            }
            if (!log.positions().equals(refreshedTo)) {
                pace.wrote(RefreshPace.Urgency.SOON);
            }
            if (receipts.release()) {
                pace.wrote(RefreshPace.Urgency.NOW);
            }
            if (loads.work(Deadline.in(TURN))) {
                pace.wrote(RefreshPace.Urgency.SOON);
                embedding.expectMore();
            }
            embedding
                    .work(Deadline.in(loads.size() > 0 ? TURN.dividedBy(8) : TURN))
                    .ifPresent(pace::wrote);
            if (!caughtUp && log.isCoveredBy(covered())) {
                caughtUp = true;
                refresh();
                onCaughtUp.run();
            } else if (pace.isDue()) {
                refresh();
            }
            if (nextCommit.passed()) {
                checkpoints.verify();
                commit();
                nextCommit = Deadline.in(COMMIT_EVERY);
            }
        }
        commit();
    }

    /// The last of each key's next records. At the start that takes in all there are, so that a replay does not take a
    /// document back through versions that the store has left behind.
    private Collection<CatalogLog.Change> read(BooleanSupplier going) {
        Map<String, CatalogLog.Change> last = new LinkedHashMap<>();
        do {
            boolean busy = loads.size() > 0 || embedding.hasWorkAtHand();
            boolean waiting = pace.isWaiting() || embedding.isRunning() || !receipts.isEmpty();
            List<CatalogLog.Change> changes = log.poll(Duration.ofMillis(busy ? 1 : waiting ? 15 : 200));
            store.prefetch(changes.stream()
                    .filter(change -> change.isRemoval() || change.entry() instanceof CatalogEntry.Document)
                    .map(CatalogLog.Change::key)
                    .toList());
            for (CatalogLog.Change change : changes) {
                last.remove(change.key());
                Optional.ofNullable(change.entry()).ifPresent(reports::add);
                if (!change.isRemoval()) {
                    last.put(change.key(), change);
                } else if (change.offset() >= shownBefore.getOrDefault(change.partition(), 0L)) {
                    // Never coalesced away: the old text must go now, even if a new upload follows that has to be
                    // loaded.
                    loads.cancel(change.key());
                    store.forget(change.key());
                    pace.wrote(change.entry() == null ? RefreshPace.Urgency.SOON : RefreshPace.Urgency.NOW);
                }
            }
        } while (!caughtUp
                && (last.size() < MOST_HELD || isReplaying())
                && !log.isCoveredBy(log.positions())
                && going.getAsBoolean());
        return last.values();
    }

    /// Whether what has been read is older than what the store shows, and so must not be applied alone.
    private boolean isReplaying() {
        return !new Progress(log.positions(), false).reaches(shownBefore);
    }

    private void apply(CatalogLog.Change change) {
        CatalogEntry entry = requireNonNull(change.entry());
        if (entry instanceof CatalogEntry.Document document) {
            applyDocument(change, document);
        } else if (entry instanceof CatalogEntry.Receipt && log.partitions() > 1) {
            receipts.add(change);
        } else {
            store.put(entry);
        }
        boolean awaited = entry instanceof CatalogEntry.Receipt || entry instanceof CatalogEntry.Edit;
        pace.wrote(awaited ? RefreshPace.Urgency.NOW : RefreshPace.Urgency.SOON);
        if (isWatched(entry)) {
            pace.wroteWatched();
        }
    }

    /// Whether the record makes a single upload searchable, or says that it is.
    private static boolean isWatched(CatalogEntry entry) {
        return switch (entry) {
            case CatalogEntry.Document document ->
                document.state() == CatalogEntry.State.PARSED && document.id().equals(document.uploadId());
            case CatalogEntry.Track track -> track.total() == 1 && track.searchable() == 1;
            default -> false;
        };
    }

    private void applyDocument(CatalogLog.Change change, CatalogEntry.Document document) {
        Optional<StoredDocument> same = document.live() == null
                ? Optional.empty()
                : store.written(document.key())
                        .filter(held -> Projection.sameChunks(held.document().live(), document.live()));
        if (document.live() != null && same.isEmpty()) {
            loads.want(document, change.partition(), change.offset());
            return;
        }
        loads.cancel(document.key());
        store.put(document);
        same.ifPresent(held -> reports.add(document, held.embedded()));
    }

    private void refresh() {
        if (caughtUp) {
            loads.showWaiting();
        }
        refreshedTo = log.positions();
        store.advance(new Progress(refreshedTo, caughtUp));
        pace.refresh(store::refresh);
        uncommitted = true;
        reports.send();
        embedding.refreshed();
    }

    /// A commit covers only records whose marks the broker has, since nothing repeats a mark after that.
    private void commit() {
        Map<Integer, Long> offsets = covered();
        receipts.holdBack(offsets);
        if (uncommitted || pace.isWaiting() || !checkpoints.isCommitted(offsets)) {
            refresh();
            if (reports.awaitAcknowledged()) {
                checkpoints.commit(offsets);
                uncommitted = false;
            }
        }
    }

    private Map<Integer, Long> covered() {
        Map<Integer, Long> positions = log.positions();
        loads.holdBack(positions);
        return positions;
    }
}
