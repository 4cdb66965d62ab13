package dev.sluice.indexer;

import dev.sluice.core.Loop;
import dev.sluice.core.Service;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.models.Embedder;
import dev.sluice.store.Share;
import dev.sluice.store.Store;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The indexing role.
public final class Indexer implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Indexer.class);
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(1);
    private static final Duration IDLE_PAUSE = Duration.ofMillis(50);

    private final Kafka kafka;
    private final Store store;
    private final Embedder embedder;
    private final CommandLog commands;
    private final EmbeddingThreads threads;
    private final Eraser eraser;
    /// Empty if the store is this node's alone.
    private final Optional<Group> group;

    private final Loop loop;
    private volatile boolean ready;
    private String complaint = "";

    private Indexer(Kafka kafka, Settings settings, Store store, Embedder embedder, String nodeId) {
        this.kafka = kafka;
        this.store = store;
        this.embedder = embedder;
        this.commands = new CommandLog(kafka, "indexer", Map.of());
        this.threads = new EmbeddingThreads(embedder, embedder.pace().calls());
        this.eraser = new Eraser(store.projection(), settings.get(Keys.ERASE_TIME));
        this.group = store.isShared() ? Optional.of(new Group(kafka, nodeId)) : Optional.empty();
        this.loop = Loop.start("indexer", this::run);
    }

    /// Starts to index. The store and the embedder stay the caller's to close, after this.
    ///
    /// @param reEmbed whether the vectors of another model may be dropped
    public static Indexer start(
            Kafka kafka, Settings settings, Store store, Embedder embedder, boolean reEmbed, String nodeId) {
        ModelChange.settle(store, embedder, reEmbed);
        return new Indexer(kafka, settings, store, embedder, nodeId);
    }

    /// Whether the keyword index shows all that this node's partitions held at the start. Vectors may still be missing.
    @Override
    public boolean ready() {
        return ready;
    }

    @Override
    public void close() {
        threads.close();
        loop.close();
        group.ifPresent(Group::close);
        eraser.close();
        commands.close();
    }

    /// A failure is met like a crash: back to the last commit.
    private void run(Loop running) throws Exception {
        try {
            if (group.isEmpty()) {
                follow(Share::all, running::running);
            } else if (!group.get()
                    .work((share, isOurs) -> follow(_ -> share, () -> running.running() && isOurs.getAsBoolean()))) {
                running.pause(IDLE_PAUSE);
            }
        } catch (Exception e) {
            ready = false;
            if (!(e instanceof SluiceException outage) || !outage.code().isTransient()) {
                throw e;
            }
            if (!outage.getMessage().equals(complaint)) {
                complaint = outage.getMessage();
                LOG.warn(
                        "Indexing waits, and goes on by itself. {} {}",
                        complaint,
                        Objects.toString(outage.getCause(), ""));
            }
            running.pause(OUTAGE_PAUSE);
        }
    }

    /// @param sharing gives this node's share of so many partitions
    private void follow(IntFunction<Share> sharing, BooleanSupplier going) {
        try (CatalogLog log = new CatalogLog(kafka);
                BlobReader blobs = new BlobReader(kafka, "indexer-chunks")) {
            Checkpoints checkpoints = new Checkpoints(log, store, embedder.id(), eraser);
            checkpoints.resume(sharing.apply(log.partitions()));
            Reports reports = new Reports(commands);
            new Follower(
                            log,
                            store.projection(),
                            new Loads(store.projection(), blobs, reports),
                            new Embedding(store.vectors(), threads, reports),
                            reports,
                            checkpoints)
                    .follow(going, () -> {
                        ready = true;
                        complaint = "";
                    });
        }
    }
}
