package dev.sluice.indexer;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Loop;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Projection;
import dev.sluice.store.StoredDocument;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The writer's loop.
final class Follower {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final Duration TURN = Duration.ofMillis(40);
    private static final Duration COMMIT_EVERY = Duration.ofSeconds(5);
    /// Bounds the records held in memory, whether to be coalesced or to wait for their chunks.
    private static final int MOST_HELD = 50_000;

    private final CatalogLog log;
    private final Projection store;
    private final Loads loads;
    private final Embedding embedding;
    private final Reports reports;
    private final Function<Map<Integer, Long>, Checkpoint> checkpoints;
    private final RefreshPace pace = new RefreshPace(System::nanoTime);
    private boolean caughtUp;
    private boolean uncommitted = true;
    private @Nullable Checkpoint committed;

    Follower(
            CatalogLog log,
            Projection store,
            Loads loads,
            Embedding embedding,
            Reports reports,
            Function<Map<Integer, Long>, Checkpoint> checkpoints) {
        this.log = log;
        this.store = store;
        this.loads = loads;
        this.embedding = embedding;
        this.reports = reports;
        this.checkpoints = checkpoints;
    }

    void follow(Loop loop, Runnable onCaughtUp) {
        resume();
        Deadline nextCommit = Deadline.in(COMMIT_EVERY);
        while (loop.running()) {
            if (loads.size() < MOST_HELD) {
                read(loop).forEach(this::apply);
            }
            if (loads.work(Deadline.in(TURN))) {
                pace.wrote(RefreshPace.Urgency.SOON);
                embedding.expectMore();
            }
            embedding.work(Deadline.in(TURN)).ifPresent(pace::wrote);
            if (!caughtUp && log.isCoveredBy(covered())) {
                caughtUp = true;
                refresh();
                onCaughtUp.run();
            } else if (pace.isDue()) {
                refresh();
            }
            if (nextCommit.passed()) {
                commit();
                nextCommit = Deadline.in(COMMIT_EVERY);
            }
        }
        commit();
    }

    private void resume() {
        Optional<Checkpoint> checkpoint = store.checkpoint();
        if (checkpoint.isPresent() && !log.explains(checkpoint.get())) {
            LOG.warn("The store was built from another Kafka log, or is ahead of this one. It is being rebuilt.");
            store.clear();
            store.commit(checkpoints.apply(Map.of()));
        }
        log.seek(store.checkpoint().map(Checkpoint::offsets).orElse(Map.of()));
    }

    /// The last of each key's next records. At the start that takes in all there are, so that a replay does not take a
    /// document back through versions that the store has left behind.
    private Collection<CatalogLog.Change> read(Loop loop) {
        Map<String, CatalogLog.Change> last = new LinkedHashMap<>();
        do {
            boolean busy = loads.size() > 0 || embedding.hasWorkAtHand();
            for (CatalogLog.Change change :
                    log.poll(Duration.ofMillis(busy ? 1 : pace.isWaiting() || embedding.isRunning() ? 15 : 200))) {
                last.remove(change.key());
                if (change.entry() == null || change.entry() instanceof CatalogEntry.Removed) {
                    // Never coalesced away: the old text must go now, even if a new upload follows that has to be
                    // loaded.
                    loads.cancel(change.key());
                    store.forget(change.key());
                    pace.wrote(RefreshPace.Urgency.SOON);
                } else {
                    last.put(change.key(), change);
                }
            }
        } while (!caughtUp && last.size() < MOST_HELD && !log.isCoveredBy(log.positions()) && loop.running());
        return last.values();
    }

    private void apply(CatalogLog.Change change) {
        CatalogEntry entry = requireNonNull(change.entry());
        if (entry instanceof CatalogEntry.Document document) {
            applyDocument(change, document);
        } else {
            store.put(entry);
        }
        boolean awaited = entry instanceof CatalogEntry.Receipt || entry instanceof CatalogEntry.Edit;
        pace.wrote(awaited ? RefreshPace.Urgency.NOW : RefreshPace.Urgency.SOON);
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
        pace.refresh(store::refresh);
        uncommitted = true;
        reports.send();
        embedding.refreshed();
    }

    /// A commit covers only records whose marks the broker has, since nothing repeats a mark after that.
    private void commit() {
        Checkpoint checkpoint = checkpoints.apply(covered());
        if (uncommitted || pace.isWaiting() || !checkpoint.equals(committed)) {
            refresh();
            if (reports.awaitAcknowledged()) {
                store.commit(checkpoint);
                committed = checkpoint;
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
