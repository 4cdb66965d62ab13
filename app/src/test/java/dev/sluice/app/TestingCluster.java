package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Ids;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.testing.TestingKafka;
import dev.sluice.models.testing.TestingModelServer;
import dev.sluice.store.testing.TestingOpenSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;

/// Kafka, OpenSearch and each role as processes of their own, each node in its own folder.
final class TestingCluster implements AutoCloseable {
    static final List<String> ROLES = List.of("ingest", "process", "index", "query");

    /// Every partition closes a segment eight times in this time, which three brokers on two cores cannot do as often.
    static final Duration ERASE_TIME = Duration.ofSeconds(FaultPlan.LONG ? 240 : 48);

    final TestingModelServer standIn = new TestingModelServer();
    final TestingKafka kafka;
    final TestingOpenSearch store;

    private final Map<String, List<TestingServer>> nodes = new LinkedHashMap<>();

    /// @param replicas how many nodes a role has
    TestingCluster(Path folder, int brokers, ToIntFunction<String> replicas) throws IOException {
        CompletableFuture<TestingOpenSearch> starting = CompletableFuture.supplyAsync(TestingOpenSearch::start);
        kafka = new TestingKafka(folder.resolve("kafka"), TestingServer.RELEASE.resolve("lib"), brokers);
        store = starting.join();
        try (Admin admin = client().admin()) {
            await().atMost(TestingServer.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> admin.describeCluster().nodes().get().size() == brokers);
        }
        String key = Ids.random(16);
        for (String role : ROLES) {
            for (int replica = 0; replica < replicas.applyAsInt(role); replica++) {
                TestingServer node = ModelledServer.of(
                        Files.createDirectories(folder.resolve(role + replica)),
                        standIn,
                        "SLUICE_API_KEY",
                        key,
                        "SLUICE_STORE_OPENSEARCH_URL",
                        store.url(),
                        "SLUICE_KAFKA_PARTITIONS",
                        "4",
                        "SLUICE_KAFKA_ERASE_TIME",
                        ERASE_TIME.toSeconds() + "s",
                        "SLUICE_INGEST_WORKERS",
                        "1");
                node.environment.putAll(kafka.environment());
                nodes.computeIfAbsent(role, _ -> new ArrayList<>()).add(node);
            }
        }
    }

    /// Starts all nodes at once, as an orchestrator would.
    void start() {
        all().map(node -> CompletableFuture.runAsync(
                        () -> assertThatCode(() -> start(node)).doesNotThrowAnyException(), Thread::startVirtualThread))
                .toList()
                .forEach(CompletableFuture::join);
    }

    void start(TestingServer node) throws IOException {
        node.start(
                "--roles",
                ROLES.stream()
                        .filter(role -> nodes(role).contains(node))
                        .findFirst()
                        .orElseThrow());
    }

    Kafka client() {
        return new Kafka(kafka.client(), "sluice.");
    }

    List<TestingServer> nodes(String role) {
        return nodes.get(role);
    }

    Stream<TestingServer> all() {
        return nodes.values().stream().flatMap(List::stream);
    }

    /// The API of each node of the role, in the knowledge base of `where`.
    List<Api> apis(String role, Api where) {
        List<Api> apis = nodes(role).stream()
                .map(node -> new Api(node.port, where.key(), where.tenant(), where.kb()))
                .toList();
        await().until(() -> apis.stream().allMatch(api -> api.get("/documents").status() == 200));
        return apis;
    }

    @Override
    public void close() {
        try (standIn;
                kafka;
                store) {
            all().forEach(TestingServer::close);
        }
    }
}
