package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.app.DataFolder;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.StartupException;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.settings.Settings;
import dev.sluice.indexer.Indexer;
import dev.sluice.indexer.ModelChange;
import dev.sluice.indexer.StoreOrigin;
import dev.sluice.store.Filter;
import dev.sluice.store.Status;
import dev.sluice.store.Store;
import dev.sluice.store.opensearch.OpenSearchStore;
import dev.sluice.store.testing.TestingOpenSearch;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Several indexers between a real broker and one OpenSearch, and a node that only reads. The test plays the topology.
class SharedIndexersIT {
    private static final Scope SCOPE = Scope.DEFAULT;
    private static final View ALL = View.whole(SCOPE);
    private static final int PARTITIONS = 4;
    private static EmbeddedBroker broker;
    private static TestingOpenSearch openSearch;

    private final List<Member> members = new ArrayList<>();
    private TestingLog log;
    private Settings settings;
    private Store reader;

    private record Member(Store store, TestingEmbedder embedder, Indexer indexer) implements AutoCloseable {
        @Override
        public void close() {
            indexer.close();
            store.close();
        }
    }

    @BeforeAll
    static void startServers(@TempDir Path folder) throws IOException {
        assumeTrue(TestingOpenSearch.isAvailable(), "The build has not unpacked OpenSearch");
        Logs.start(Path.of("target/indexer-logs"), false);
        CompletableFuture<TestingOpenSearch> starting = CompletableFuture.supplyAsync(TestingOpenSearch::start);
        broker = EmbeddedBroker.start(new DataFolder(folder), Settings.of(Map.of()));
        openSearch = starting.join();
    }

    @AfterAll
    static void stopServers() {
        if (openSearch != null) {
            openSearch.close();
            broker.close();
        }
    }

    @BeforeEach
    void open() {
        log = new TestingLog(broker, PARTITIONS);
        settings = Settings.of(
                Map.of("store.opensearch-url", openSearch.url(), "kafka.topic-prefix", log.kafka.prefixed("")));
        reader = OpenSearchStore.open(settings);
    }

    @AfterEach
    void close() {
        members.forEach(Member::close);
        reader.close();
        log.close();
    }

    @Test
    void indexersDivideTheWorkAndCarryOnThroughALeaverAKilledStoreAndARemovedIndex() throws Exception {
        assertThat(reader.isBuilt()).isFalse();
        Member first = join("model", false);
        Member second = join("model", false);
        await().until(() -> first.indexer.ready() && second.indexer.ready() && reader.isBuilt());

        publish(0, 20);
        awaitProcessed(20);
        assertThat(first.embedder.texts()).isNotEmpty().doesNotContainAnyElementsOf(second.embedder.texts());
        assertThat(second.embedder.texts()).hasSize(20 - first.embedder.texts().size());

        members.remove(second);
        second.close();
        publish(20, 30);
        awaitProcessed(30);
        assertThat(first.embedder.texts()).doesNotContainAnyElementsOf(second.embedder.texts());

        openSearch.kill();
        assertThatThrownBy(() -> reader.document(ALL, "d0"))
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNAVAILABLE));
        publish(30, 40);
        log.publish(new CatalogEntry.Removed(SCOPE, "d0", 99));
        await().until(() -> !first.indexer.ready());
        openSearch.restart();
        awaitProcessed(39);
        assertThat(first.embedder.texts()).doesNotHaveDuplicates();

        try (HttpClient client = HttpClient.newHttpClient()) {
            URI index = URI.create(openSearch.url() + "/" + log.kafka.prefixed("store"));
            client.send(HttpRequest.newBuilder(index).DELETE().build(), HttpResponse.BodyHandlers.discarding());
        }
        assertThat(reader.isBuilt()).isFalse();
        await().until(reader::isBuilt);
        assertThat(reader.document(ALL, "d0")).isEmpty();
        awaitProcessed(39);
        assertThat(reader.vectors().vectorCount()).isEqualTo(39);
    }

    @Test
    void aReceiptWaitsForThePartitionOfWhatWasDeleted() {
        Member first = join("model", false);
        Member second = join("model", false);
        await().until(() -> first.indexer.ready() && second.indexer.ready());
        publish(0, 8);
        awaitProcessed(8);
        // It stays in the group, and writes no more.
        second.store.close();
        String stuck = "d" + second.embedder.texts().getFirst().substring("text ".length());
        String own =
                SCOPE.key() + "/document/d" + first.embedder.texts().getFirst().substring("text ".length());
        CatalogEntry.Receipt receipt = IntStream.range(0, 100)
                .mapToObj(i -> new CatalogEntry.Receipt(SCOPE, "r" + i, true, 99, List.of(), 1, 1))
                .filter(one -> CatalogEntry.partition(one.key(), PARTITIONS) == CatalogEntry.partition(own, PARTITIONS))
                .findFirst()
                .orElseThrow();
        int partition = CatalogEntry.partition(own, PARTITIONS);
        long before = reader.projection().shown().positions().get(partition);

        log.publish(new CatalogEntry.Removed(SCOPE, stuck, 99));
        log.publish(receipt);

        await().until(() -> reader.projection().shown().positions().get(partition) > before);
        assertThat(reader.receipt(SCOPE, receipt.requestId())).isEmpty();
        members.remove(second);
        second.close();
        await().until(() -> reader.receipt(SCOPE, receipt.requestId()).isPresent());
        assertThat(reader.document(ALL, stuck)).isEmpty();
    }

    @Test
    void anotherModelIsRefusedUntilItMayEmbedAgainAndAnotherLogAlways() {
        Member old = join("old", false);
        publish(0, 3);
        awaitProcessed(3);
        assertThatThrownBy(() -> join("new", false))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("3 chunks");
        assertThatThrownBy(() -> ModelChange.check(reader, new TestingEmbedder("new")))
                .isInstanceOf(StartupException.class);
        ModelChange.check(reader, old.embedder);
        try (TestingLog other = new TestingLog(broker, 1)) {
            assertThatThrownBy(() -> StoreOrigin.check(other.kafka, reader)).hasMessageContaining("another Kafka");
        }

        Member next = join("new", true);
        await().until(() -> !old.indexer.ready());
        members.remove(old);
        old.close();

        awaitProcessed(3);
        assertThat(next.embedder.texts()).contains("text 0", "text 1", "text 2");
        assertThat(old.embedder.texts()).hasSize(3);
        assertThatThrownBy(() -> reader.candidates(ALL, Filter.NONE, List.of(), new float[16], 1))
                .hasMessageContaining("another embedding model");
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofMinutes(2)).ignoreException(SluiceException.class);
    }

    private Member join(String model, boolean reEmbed) {
        Store store = OpenSearchStore.open(settings);
        TestingEmbedder embedder = new TestingEmbedder(model);
        members.add(new Member(
                store, embedder, Indexer.start(log.kafka, settings, store, embedder, reEmbed, Ids.random(4))));
        return members.getLast();
    }

    private void publish(int from, int to) {
        log.publish(IntStream.range(from, to)
                .mapToObj(i -> log.parsed("d" + i, i, List.of("text " + i)))
                .toArray(CatalogEntry[]::new));
    }

    private void awaitProcessed(long documents) {
        await().untilAsserted(() -> assertThat(reader.statusCounts(ALL)).containsEntry(Status.PROCESSED, documents));
    }
}
