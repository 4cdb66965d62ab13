package dev.sluice.indexer;

import dev.sluice.core.StartupException;
import dev.sluice.models.Embedder;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Store;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Keeps one model's vectors from ever meeting another's.
final class ModelChange {
    private static final Logger LOG = LoggerFactory.getLogger(ModelChange.class);

    private ModelChange() {}

    /// If the store is another model's, it is emptied, and the indexer then fills it from the topics: keywords and
    /// graph first, with no parsing and no LLM call.
    ///
    /// @param reEmbed whether the operator has agreed to lose the vectors
    /// @throws StartupException if there are vectors to lose, and they have not
    static void settle(Store store, Embedder embedder, boolean reEmbed) {
        Checkpoint before = store.projection().checkpoint().orElse(null);
        if (before == null) {
            return;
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
            return;
        }
        long vectors = store.vectors().vectorCount();
        String old = before.embedder() + (sameName ? " (" + stored + " dimensions)" : "");
        String wanted = embedder.id() + (sameName ? " (" + given + " dimensions)" : "");
        if (vectors > 0 && !reEmbed) {
            throw new StartupException("The store has vectors of " + vectors + " chunks from the model " + old
                    + ", which cannot be compared with those of " + wanted
                    + ". Go back to that model, or run `sluice up --re-embed` to have all chunks embedded again.");
        }
        LOG.info(
                "Changing from {} to {}: {} chunks will be embedded again, while keyword search goes on.",
                old,
                wanted,
                vectors);
        store.projection().clear();
        store.projection().commit(new Checkpoint(before.logId(), Map.of(), embedder.id(), before.erasedAt()));
    }
}
