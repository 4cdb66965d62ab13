package dev.sluice.indexer;

import dev.sluice.core.Loop;
import dev.sluice.core.Service;
import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.models.Embedder;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Store;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/// The indexing role.
public final class Indexer implements Service {
    private final AtomicBoolean ready = new AtomicBoolean();
    private final CommandLog commands;
    private final EmbeddingThreads threads;
    private final Eraser eraser;
    private final Loop loop;

    private Indexer(Kafka kafka, Settings settings, Store store, Embedder embedder) {
        this.commands = new CommandLog(kafka, "indexer", Map.of());
        this.threads = new EmbeddingThreads(embedder, embedder.pace().calls());
        this.eraser = new Eraser(store.projection(), settings.get(Keys.ERASE_TIME));
        this.loop = Loop.start("indexer", running -> {
            // A failure is met like a crash: back to the last commit, and no reads until the log is caught up with.
            store.projection().rollback();
            try (CatalogLog log = new CatalogLog(kafka);
                    BlobReader blobs = new BlobReader(kafka, "indexer-chunks")) {
                Reports reports = new Reports(commands);
                new Follower(
                                log,
                                store.projection(),
                                new Loads(store.projection(), blobs, reports),
                                new Embedding(store.vectors(), threads, reports),
                                reports,
                                offsets -> new Checkpoint(log.id(), offsets, embedder.id(), eraser.erasedAt()))
                        .follow(running, () -> ready.set(true));
            } finally {
                ready.set(false);
            }
        });
    }

    /// Starts to index. The store and the embedder stay the caller's to close, after this.
    public static Indexer start(Kafka kafka, Settings settings, Store store, Embedder embedder) {
        return start(kafka, settings, store, embedder, false);
    }

    /// @param reEmbed whether the vectors of another model may be dropped
    public static Indexer start(Kafka kafka, Settings settings, Store store, Embedder embedder, boolean reEmbed) {
        ModelChange.settle(store, embedder, reEmbed);
        return new Indexer(kafka, settings, store, embedder);
    }

    /// Whether the keyword index shows all that `catalog` held at the start. Vectors may still be missing.
    @Override
    public boolean ready() {
        return ready.get();
    }

    @Override
    public void close() {
        threads.close();
        loop.close();
        eraser.close();
        commands.close();
    }
}
