package dev.sluice.indexer;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Share;
import dev.sluice.store.Store;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Keeps an indexer's position in the store, and notices when the store is no longer the one that it has been filling.
final class Checkpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);

    private final CatalogLog log;
    private final Store store;
    private final String embedder;
    private final Eraser eraser;
    private @Nullable Checkpoint committed;

    Checkpoints(CatalogLog log, Store store, String embedder, Eraser eraser) {
        this.log = log;
        this.store = store;
        this.embedder = embedder;
        this.eraser = eraser;
    }

    /// Takes the share in the store, and moves the log to where the store left off.
    void resume(Share share) {
        read();
        store.projection().resume(share);
        Optional<Checkpoint> last = read();
        Optional<Checkpoint> shown =
                last.map(one -> one.withOffsets(store.projection().shown().positions()));
        // The log's ends are taken last. Were this indexer to stall after them, its successor would move the store past
        // them.
        log.assign(share);
        eraser.resume(share, last);
        if (!Stream.concat(last.stream(), shown.stream()).allMatch(log::explains)) {
            LOG.warn("The store was built from another Kafka log, or is ahead of this one. It is being rebuilt.");
            store.projection().clear();
            last = Optional.empty();
        }
        if (last.isEmpty()) {
            commit(Map.of());
        }
        log.seek(last.map(Checkpoint::offsets).orElse(Map.of()));
    }

    boolean isCommitted(Map<Integer, Long> offsets) {
        return at(offsets).equals(committed);
    }

    void commit(Map<Integer, Long> offsets) {
        Checkpoint checkpoint = at(offsets);
        store.projection().commit(checkpoint);
        committed = checkpoint;
    }

    /// Fails if the store has lost the last commit, as when its index was removed.
    void verify() {
        Map<Integer, Long> kept = read().map(Checkpoint::offsets).orElse(Map.of());
        if (committed != null
                && !kept.entrySet().containsAll(committed.offsets().entrySet())) {
            throw new SluiceException(ErrorCode.UNAVAILABLE, "The store was emptied or written by another indexer.");
        }
    }

    private Optional<Checkpoint> read() {
        Optional<Checkpoint> last = store.projection().checkpoint();
        StoreOrigin.objection(store, last, log).ifPresent(reason -> {
            throw new SluiceException(ErrorCode.UNAVAILABLE, reason);
        });
        if (last.isPresent() && !last.get().embedder().equals(embedder)) {
            throw new SluiceException(
                    ErrorCode.UNAVAILABLE,
                    "The store has moved to the embedding model " + last.get().embedder()
                            + ". Restart this node with that model.");
        }
        return last;
    }

    private Checkpoint at(Map<Integer, Long> offsets) {
        return new Checkpoint(log.id(), offsets, embedder, eraser.erasedAt());
    }
}
