package dev.sluice.indexer;

import dev.sluice.core.StartupException;
import dev.sluice.models.Embedder;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Share;
import dev.sluice.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Keeps one model's vectors from ever meeting another's.
public final class ModelChange {
    private static final Logger LOG = LoggerFactory.getLogger(ModelChange.class);

    private record Conflict(Checkpoint checkpoint, long vectors, String old, String wanted) {
        StartupException refusal() {
            return new StartupException(
                    "The store has vectors of " + vectors + " chunks from the model " + old
                            + ", which cannot be compared with those of " + wanted
                            + ". Go back to that model, or run `sluice up --re-embed` on an indexer to have all chunks embedded again.");
        }
    }

    private ModelChange() {}

    /// For a node that searches the store and does not index.
    ///
    /// @throws StartupException if the store has another model's vectors
    public static void check(Store store, Embedder embedder) {
        conflict(store, embedder).filter(conflict -> conflict.vectors() > 0).ifPresent(conflict -> {
            throw conflict.refusal();
        });
    }

    /// If the store is another model's, it is emptied, and the indexer then fills it from the topics: keywords and
    /// graph first, with no parsing and no LLM call.
    ///
    /// @param reEmbed whether the operator has agreed to lose the vectors
    /// @throws StartupException if there are vectors to lose, and they have not
    static void settle(Store store, Embedder embedder, boolean reEmbed) {
        conflict(store, embedder).ifPresent(conflict -> {
            if (conflict.vectors() > 0 && !reEmbed) {
                throw conflict.refusal();
            }
            LOG.info(
                    "Changing from {} to {}: {} chunks will be embedded again, while keyword search goes on.",
                    conflict.old(),
                    conflict.wanted(),
                    conflict.vectors());
            Checkpoint before = conflict.checkpoint();
            // One partition is enough to name the new model, which keeps out indexers that still have the old.
            store.projection().resume(Share.all(1));
            store.projection().clear();
            store.projection().commit(new Checkpoint(before.logId(), Map.of(), embedder.id(), before.erasedAt()));
        });
    }

    private static Optional<Conflict> conflict(Store store, Embedder embedder) {
        store.vectors().expect(embedder.id());
        Checkpoint before = store.projection().checkpoint().orElse(null);
        if (before == null) {
            return Optional.empty();
        }
        int stored = store.vectors().dimensions();
        boolean sameName = before.embedder().equals(embedder.id());
        int given = sameName && stored > 0
                ? embedder.embedNow(List.of("size"))
                        .map(vectors -> vectors.getFirst().length)
                        .orElse(stored)
                : stored;
        if (sameName && given == stored) {
            embedder.expect(stored);
            return Optional.empty();
        }
        return Optional.of(new Conflict(
                before,
                store.vectors().vectorCount(),
                before.embedder() + (sameName ? " (" + stored + " dimensions)" : ""),
                embedder.id() + (sameName ? " (" + given + " dimensions)" : "")));
    }
}
