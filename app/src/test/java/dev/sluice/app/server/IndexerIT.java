package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.DataFolder;
import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.StartupException;
import dev.sluice.core.View;
import dev.sluice.core.kafka.BlobWriter;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Settings;
import dev.sluice.indexer.Indexer;
import dev.sluice.models.Embedder;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Store;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.lucene.LuceneStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The indexer between a real broker and a real store. The test plays the topology.
class IndexerIT {
    private static final Scope SCOPE = Scope.DEFAULT;
    private static final View ALL = View.whole(SCOPE);
    private static final Settings SETTINGS = Settings.of(Map.of());
    private static EmbeddedBroker broker;

    @TempDir
    Path folder;

    private final TestingEmbedder embedder = new TestingEmbedder("model");
    private Kafka kafka;
    private Blobs blobs;
    private Producer<String, byte[]> catalog;
    private Store store;
    private Indexer indexer;

    /// Records what it is given, and can be held back.
    private record TestingEmbedder(String id, List<String> texts, Semaphore permits) implements Embedder {
        TestingEmbedder(String id) {
            this(id, Collections.synchronizedList(new ArrayList<>()), new Semaphore(1_000_000));
        }

        @Override
        public boolean englishOnly() {
            return false;
        }

        @Override
        public List<float[]> embed(List<String> some) {
            permits.acquireUninterruptibly(some.size());
            texts.addAll(some);
            return some.stream().map(TestingEmbedder::vector).toList();
        }

        /// A probe at the start is neither held back nor recorded.
        @Override
        public Optional<List<float[]>> embedNow(List<String> some) {
            return Optional.of(some.stream().map(TestingEmbedder::vector).toList());
        }

        private static float[] vector(String text) {
            Random random = new Random(text.hashCode());
            float[] vector = new float[16];
            for (int i = 0; i < vector.length; i++) {
                vector[i] = random.nextBoolean() ? 0.25f : -0.25f;
            }
            return vector;
        }
    }

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws IOException {

        Logs.start(Path.of("target/indexer-logs"), false);
        broker = EmbeddedBroker.start(new DataFolder(folder), SETTINGS);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @BeforeEach
    void start() {
        openNewLog();
        startIndexer();
    }

    @AfterEach
    void stop() {
        stopIndexer();
        blobs.close();
        catalog.close();
    }

    @Test
    void aDocumentIsReportedSearchableAndThenEmbedded() {
        embedder.permits.drainPermits();
        publish(parsed("a", 1, List.of("one", "two")));

        await().untilAsserted(() -> assertThat(marks()).containsExactly(new Command.Mark("a", 1, false)));
        assertThat(texts("a")).containsExactly("one", "two");

        embedder.permits.release(2);
        await().until(() -> marks().contains(new Command.Mark("a", 1, true)));
        assertThat(isEmbedded("a")).isTrue();
    }

    @Test
    void knownTextIsNotEmbeddedAgainAndARepeatedRecordRepeatsItsMark() {
        CatalogEntry.Document first = parsed("a", 1, List.of("one", "two"));
        publish(first);
        await().until(() -> marks().contains(new Command.Mark("a", 1, true)));
        publish(first);
        await().until(() -> Collections.frequency(marks(), new Command.Mark("a", 1, true)) == 2);

        publish(parsed("a", 2, List.of("two", "three")));
        await().until(() -> marks().contains(new Command.Mark("a", 2, true)));
        publish(parsed("b", 3, List.of("three")));
        await().until(() -> isEmbedded("b"));

        assertThat(embedder.texts).containsExactly("one", "two", "three");
        assertThat(store.vectors().vectorCount()).isEqualTo(3);
    }

    @Test
    void aHugeDocumentHoldsUpNeitherADeleteNorASmallOne() {
        publish(parsed("old", 1, List.of("old")));
        await().until(() -> isEmbedded("old"));
        embedder.permits.drainPermits();
        CatalogEntry.Document small = parsed("small", 3, List.of("small"));

        publish(parsed("huge", 2, numbered(20_000)), small, new CatalogEntry.Removed(SCOPE, "old", 4), receipt());

        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> store.receipt(SCOPE, "r").isPresent());
        assertThat(store.document(ALL, "old")).isEmpty();
        await().untilAsserted(() -> assertThat(marks()).hasSize(4));
        assertThat(marks()).endsWith(new Command.Mark("small", 3, false), new Command.Mark("huge", 2, false));

        publish(parsed("later", 5, List.of("later")));
        await().until(() -> !texts("later").isEmpty());
        embedder.permits.release(10_000 * Runtime.getRuntime().availableProcessors());
        await().until(() -> isEmbedded("later") && isEmbedded("small"));
    }

    @Test
    void aReceiptNeverShowsBesideTheDeletedTextEvenIfANewUploadFollows() {
        publish(parsed("a", 1, List.of("secret")));
        await().until(() -> isEmbedded("a"));

        publish(new CatalogEntry.Removed(SCOPE, "a", 2), receipt(), parsed("a", 3, numbered(30_000)));

        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> store.receipt(SCOPE, "r").isPresent());
        assertThat(texts("a")).doesNotContain("secret");
    }

    @Test
    void aRestartFillsOnlyTheMissingVectorsAndIsReadyWithoutThem() {
        embedder.permits.drainPermits();
        publish(parsed("gone", 1, List.of()), parsed("a", 2, numbered(2000)));
        embedder.permits.release(800);
        await().until(() -> store.vectors().vectorCount() == 800);
        publish(new CatalogEntry.Removed(SCOPE, "gone", 3));
        stopIndexer();

        TestingEmbedder held = new TestingEmbedder("model");
        held.permits.drainPermits();
        store = LuceneStore.open(folder);
        long kept = store.vectors().vectorCount();
        indexer = Indexer.start(kafka, SETTINGS, store, held, false, "node");
        await().until(indexer::ready);
        assertThat(store.document(ALL, "gone")).isEmpty();
        held.permits.release(1_000_000);

        await().until(() -> isEmbedded("a"));
        assertThat(kept).isGreaterThanOrEqualTo(800);
        assertThat(held.texts).hasSize((int) (2000 - kept));
        assertThat(store.vectors().vectorCount()).isEqualTo(2000);
    }

    @Test
    void aStoreFromAnotherLogOrAheadOfThisOneIsRebuilt() {
        publish(parsed("a", 1, List.of("one")));
        await().until(() -> isEmbedded("a"));
        stop();
        openNewLog();
        publish(parsed("b", 1, List.of("two")), parsed("c", 2, List.of("three")));
        startIndexer();

        assertThat(texts("a")).isEmpty();
        assertThat(texts("b")).containsExactly("two");

        indexer.close();
        Checkpoint last = store.projection().checkpoint().orElseThrow();
        store.projection().put(receipt());
        store.projection().commit(new Checkpoint(last.logId(), Map.of(0, 99L), last.embedder(), last.erasedAt()));
        store.close();
        startIndexer();

        assertThat(store.receipt(SCOPE, "r")).isEmpty();
        assertThat(texts("c")).containsExactly("three");
    }

    @Test
    void anotherModelIsRefusedByName() {
        publish(parsed("a", 1, List.of("one", "two")));
        await().until(() -> isEmbedded("a"));
        indexer.close();

        assertThatThrownBy(() -> Indexer.start(kafka, SETTINGS, store, new TestingEmbedder("other"), false, "node"))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll("2 chunks", "model model", "other");
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofSeconds(90));
    }

    private void openNewLog() {
        kafka = new Kafka(broker.clientProperties(), Ids.random(4) + ".");
        TopicSetup.ensure(kafka, SETTINGS, 1);
        blobs = new Blobs(kafka, "test", Map.of());
        catalog = kafka.producer("test", Map.of(ProducerConfig.LINGER_MS_CONFIG, 1000));
    }

    private void startIndexer() {
        store = LuceneStore.open(folder);
        indexer = Indexer.start(kafka, SETTINGS, store, embedder, false, "node");
        await().until(indexer::ready);
    }

    private void stopIndexer() {
        embedder.permits.release(1_000_000);
        indexer.close();
        store.close();
    }

    /// In one batch, so that the indexer gets them in one poll.
    private void publish(CatalogEntry... entries) {
        for (CatalogEntry entry : entries) {
            var _ = catalog.send(new ProducerRecord<>(kafka.name(Topic.CATALOG), entry.key(), Format.write(entry)));
        }
        catalog.flush();
    }

    private CatalogEntry.Document parsed(String id, long version, List<String> texts) {
        BlobWriter blob = blobs.create(SCOPE, BlobRef.Kind.CHUNKS, id);
        for (int i = 0; i < texts.size(); i++) {
            ChunkStreams.write(new Chunk(i, texts.get(i), "", null, null, null), blob);
        }
        CatalogEntry.Revision revision =
                new CatalogEntry.Revision(version, "track", new Label(id, id, Map.of(), List.of()), 1, "");
        Content content = new Content(blob.finish().join(), texts.size(), 1, "text/plain");
        return new CatalogEntry.Document(
                SCOPE,
                id,
                id,
                Instant.EPOCH,
                Instant.EPOCH,
                revision,
                CatalogEntry.State.PARSED,
                null,
                new CatalogEntry.Live(revision, content, List.of()),
                false);
    }

    private static CatalogEntry.Receipt receipt() {
        return new CatalogEntry.Receipt(SCOPE, "r", true, 4, List.of(), 1, 1);
    }

    private static List<String> numbered(int count) {
        return IntStream.range(0, count).mapToObj(i -> "line " + i).toList();
    }

    private List<String> texts(String id) {
        return store.chunks(ALL, id, 0, 5).items().stream().map(Chunk::text).toList();
    }

    private boolean isEmbedded(String id) {
        return store.document(ALL, id).filter(StoredDocument::embedded).isPresent();
    }

    private List<Command.Mark> marks() {
        KafkaConsumer<String, byte[]> consumer = kafka.consumer("test", Map.of());
        try {
            TopicPartition partition = new TopicPartition(kafka.name(Topic.COMMANDS), 0);
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            List<Command.Mark> marks = new ArrayList<>();
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record ->
                                marks.addAll(((Command.Indexed) Format.read(record.value(), Command.class)).marks()));
            }
            return marks;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
