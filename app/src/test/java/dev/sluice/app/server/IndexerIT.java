package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.DataFolder;
import dev.sluice.core.Scope;
import dev.sluice.core.StartupException;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Command;
import dev.sluice.core.settings.Settings;
import dev.sluice.indexer.Indexer;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Store;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.lucene.LuceneStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
    private TestingLog log;
    private Store store;
    private Indexer indexer;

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
        log = new TestingLog(broker, 1);
        startIndexer();
    }

    @AfterEach
    void stop() {
        stopIndexer();
        log.close();
    }

    @Test
    void aDocumentIsReportedSearchableAndThenEmbedded() {
        embedder.permits().drainPermits();
        log.publish(log.parsed("a", 1, List.of("one", "two")));

        await().untilAsserted(() -> assertThat(log.marks()).containsExactly(new Command.Mark("a", 1, false)));
        assertThat(texts("a")).containsExactly("one", "two");

        embedder.permits().release(2);
        await().until(() -> log.marks().contains(new Command.Mark("a", 1, true)));
        assertThat(isEmbedded("a")).isTrue();
    }

    @Test
    void knownTextIsNotEmbeddedAgainAndARepeatedRecordRepeatsItsMark() {
        CatalogEntry.Document first = log.parsed("a", 1, List.of("one", "two"));
        log.publish(first);
        await().until(() -> log.marks().contains(new Command.Mark("a", 1, true)));
        log.publish(first);
        await().until(() -> Collections.frequency(log.marks(), new Command.Mark("a", 1, true)) == 2);

        log.publish(log.parsed("a", 2, List.of("two", "three")));
        await().until(() -> log.marks().contains(new Command.Mark("a", 2, true)));
        log.publish(log.parsed("b", 3, List.of("three")));
        await().until(() -> isEmbedded("b"));

        assertThat(embedder.texts()).containsExactly("one", "two", "three");
        assertThat(store.vectors().vectorCount()).isEqualTo(3);
    }

    @Test
    void aHugeDocumentHoldsUpNeitherADeleteNorASmallOne() {
        log.publish(log.parsed("old", 1, List.of("old")));
        await().until(() -> isEmbedded("old"));
        embedder.permits().drainPermits();
        CatalogEntry.Document small = log.parsed("small", 3, List.of("small"));

        log.publish(
                log.parsed("huge", 2, numbered(20_000)), small, new CatalogEntry.Removed(SCOPE, "old", 4), receipt());

        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> store.receipt(SCOPE, "r").isPresent());
        assertThat(store.document(ALL, "old")).isEmpty();
        await().untilAsserted(() -> assertThat(log.marks()).hasSize(4));
        assertThat(log.marks()).endsWith(new Command.Mark("small", 3, false), new Command.Mark("huge", 2, false));

        log.publish(log.parsed("later", 5, List.of("later")));
        await().until(() -> !texts("later").isEmpty());
        embedder.permits().release(10_000 * Runtime.getRuntime().availableProcessors());
        await().until(() -> isEmbedded("later") && isEmbedded("small"));
    }

    @Test
    void aReceiptNeverShowsBesideTheDeletedTextEvenIfANewUploadFollows() {
        log.publish(log.parsed("a", 1, List.of("secret")));
        await().until(() -> isEmbedded("a"));

        log.publish(new CatalogEntry.Removed(SCOPE, "a", 2), receipt(), log.parsed("a", 3, numbered(30_000)));

        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> store.receipt(SCOPE, "r").isPresent());
        assertThat(texts("a")).doesNotContain("secret");
    }

    @Test
    void aRestartFillsOnlyTheMissingVectorsAndIsReadyWithoutThem() {
        embedder.permits().drainPermits();
        log.publish(log.parsed("gone", 1, List.of()), log.parsed("a", 2, numbered(2000)));
        embedder.permits().release(800);
        await().until(() -> store.vectors().vectorCount() == 800);
        log.publish(new CatalogEntry.Removed(SCOPE, "gone", 3));
        stopIndexer();

        TestingEmbedder held = new TestingEmbedder("model");
        held.permits().drainPermits();
        store = LuceneStore.open(folder);
        long kept = store.vectors().vectorCount();
        indexer = Indexer.start(log.kafka, SETTINGS, store, held, false, "node");
        await().until(indexer::ready);
        assertThat(store.document(ALL, "gone")).isEmpty();
        held.permits().release(1_000_000);

        await().until(() -> isEmbedded("a"));
        assertThat(kept).isGreaterThanOrEqualTo(800);
        assertThat(held.texts()).hasSize((int) (2000 - kept));
        assertThat(store.vectors().vectorCount()).isEqualTo(2000);
    }

    @Test
    void aStoreFromAnotherLogOrAheadOfThisOneIsRebuilt() {
        log.publish(log.parsed("a", 1, List.of("one")));
        await().until(() -> isEmbedded("a"));
        stop();
        log = new TestingLog(broker, 1);
        log.publish(log.parsed("b", 1, List.of("two")), log.parsed("c", 2, List.of("three")));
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
        log.publish(log.parsed("a", 1, List.of("one", "two")));
        await().until(() -> isEmbedded("a"));
        indexer.close();

        assertThatThrownBy(() -> Indexer.start(log.kafka, SETTINGS, store, new TestingEmbedder("other"), false, "node"))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll("2 chunks", "model model", "other");
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofSeconds(90));
    }

    private void startIndexer() {
        store = LuceneStore.open(folder);
        indexer = Indexer.start(log.kafka, SETTINGS, store, embedder, false, "node");
        await().until(indexer::ready);
    }

    private void stopIndexer() {
        embedder.permits().release(1_000_000);
        indexer.close();
        store.close();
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
}
