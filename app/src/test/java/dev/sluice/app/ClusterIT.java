package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.Ids;
import dev.sluice.core.StartupException;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.testing.FreePorts;
import dev.sluice.store.testing.TestingOpenSearch;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// The short form has one broker, and two nodes only of the roles that share out work.
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
    private static TestingCluster cluster;
    private static boolean cleared;

    private Api writer;
    private Api reader;

    @BeforeAll
    static void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws IOException {
        assumeTrue(TestingOpenSearch.isAvailable(), "The build has not unpacked OpenSearch");
        cluster = new TestingCluster(
                folder,
                FaultPlan.LONG ? 3 : 1,
                role -> FaultPlan.LONG || Set.of("process", "index").contains(role) ? 2 : 1);
        cluster.start();
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @BeforeEach
    void chooseKnowledgeBase() {
        writer = cluster.nodes("ingest").getFirst().api.fresh();
        reader = cluster.apis("query", writer).getLast();
    }

    @Test
    @Order(1)
    @Timeout(value = 60, unit = TimeUnit.MINUTES)
    void everyAcknowledgedWriteTakesEffectOnceWhateverIsKilled() throws Exception {
        Random random = new Random(FaultPlan.SEED);
        int times = FaultPlan.LONG ? 2 : 1;
        FaultPlan faults = new FaultPlan()
                .add("kill -9 of a broker", times, () -> {
                    int broker = random.nextInt(cluster.kafka.size());
                    cluster.kafka.kill(broker);
                    cluster.kafka.start(broker);
                    awaitReplicas();
                })
                .add("kill -9 of OpenSearch", 1, this::writeWhileTheStoreIsDown)
                .add("a processor paused past its session", 1, this::pauseAProcessor);
        for (String role : TestingCluster.ROLES) {
            faults.add("kill -9 of " + role, times, () -> {
                TestingServer node = cluster.nodes(role)
                        .get(random.nextInt(cluster.nodes(role).size()));
                node.kill();
                if (FaultPlan.LONG && random.nextBoolean()) {
                    DataFiles.remove(node.data());
                }
                cluster.start(node);
            });
        }

        Workload workload = new Workload(FaultPlan.SEED, FaultPlan.LONG ? 2_000 : 200, cluster.apis("ingest", writer));
        workload.run(faults).verify(reader);
        System.out.println(workload + "; " + faults);

        await().ignoreExceptions()
                .until(() -> !DataFiles.partitionsWith(cluster.kafka.data(), Workload.MARKER)
                        .isEmpty());
        assertThat(writer.delete("/documents").status()).isIn(200, 202);
        cleared = true;
    }

    /// The other tests run while erasure takes its time.
    @Test
    @Order(Integer.MAX_VALUE)
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void whatWasDeletedAfterTheFaultsIsErasedWithAllThatTheyLeftBehind() {
        assumeTrue(cleared, "The test with the faults comes first");
        await().atMost(TestingServer.PATIENCE.plus(TestingCluster.ERASE_TIME))
                .pollInterval(Duration.ofSeconds(2))
                .ignoreExceptions()
                .untilAsserted(() -> {
                    assertThat(DataFiles.partitionsWith(cluster.kafka.data(), Workload.MARKER))
                            .isEmpty();
                    for (TestingServer node : cluster.nodes("process")) {
                        assertThat(DataFiles.ledgerHolds(node.data(), Workload.MARKER))
                                .isFalse();
                    }
                });
    }

    @Test
    void withKafkaDownUploadsAreRefusedInTimeAndQuestionsAreAnswered() throws IOException {
        reader.finish(writer.text("weir.txt", "The weir was mended in spring."));
        IntStream.range(0, cluster.kafka.size()).forEach(cluster.kafka::kill);
        try {
            Api.Reply refused = writer.send(writer.request("/documents/text")
                    .timeout(Duration.ofSeconds(10))
                    .POST(BodyPublishers.ofString("{\"text\": \"The lock is shut.\"}")));
            assertThat(refused.code()).isEqualTo("503 UNAVAILABLE");
            assertThat(reader.ask("When was the weir mended?").toString()).contains("weir.txt");
        } finally {
            for (int broker = 0; broker < cluster.kafka.size(); broker++) {
                cluster.kafka.start(broker);
            }
        }
        awaitReplicas();
        reader.finish(await().until(() -> writer.text("mill.txt", "The mill is old."), reply -> reply.status() == 200));
        assertThat(reader.paths()).containsExactly("mill.txt", "weir.txt");
    }

    @Test
    void keysTracksTokensAndCachesHoldAcrossNodes() {
        JsonNode key = writer.post("/admin/keys", Map.of("role", "read")).json();
        Api guest = reader.as(key.path("key").asString());
        Api.Reply upload = writer.text("gate.txt", "The gate is green.");
        assertThat(reader.get("/documents/status/" + upload.track()).status()).isEqualTo(200);
        reader.finish(upload);
        await().until(() -> guest.get("/documents").status() == 200);

        assertThat(guest.ask("What colour is the gate?").toString()).contains("gate.txt");
        long spent = reader.get("/internal/tokens").json().path("tokens").asLong();
        assertThat(spent).isPositive();
        await().until(() -> writer.get("/internal/tokens").json().path("tokens").asLong() == spent);

        assertThat(writer.delete("/documents/" + upload.json().path("doc_id").asString())
                        .status())
                .isEqualTo(200);
        assertThat(guest.ask("What colour is the gate?").toString()).doesNotContain("gate.txt");

        writer.delete("/admin/keys/" + key.path("id").asString());
        await().until(() -> guest.get("/documents").status() == 401);
    }

    @Test
    void theEntriesOfOneArchiveSpreadOverAllProcessors() {
        List<Long> before = filesOpened();
        reader.finish(writer.file(
                "notes.zip",
                Samples.zip(IntStream.range(0, 400)
                        .boxed()
                        .flatMap(n -> Stream.of(n + ".txt", "Gauge " + n + " is dry."))
                        .toArray())));

        List<Long> after = filesOpened();
        assertThat(IntStream.range(0, after.size()).mapToObj(node -> after.get(node) - before.get(node)))
                .hasSize(2)
                .allMatch(files -> files > 1);
    }

    @Test
    void theProxyOfTheComposeFileReachesEveryRoute(@TempDir Path folder) throws IOException {
        int port = FreePorts.next();
        String site = Files.readString(Path.of(System.getProperty("sluice.root"), "deploy/nginx/sluice.conf"))
                .replace("ingest:9621", "127.0.0.1:" + writer.port())
                .replace("query:9621", "127.0.0.1:" + reader.port())
                .replace("listen 8080", "listen 127.0.0.1:" + port)
                .replaceFirst("resolver .*", "");
        try (Nginx _ = new Nginx(folder, site)) {
            Api stranger = new Api(port, null);
            for (Api node : List.of(writer, reader)) {
                assertThat(node.get("/internal/routes").json().path("routes"))
                        .hasSizeGreaterThan(30)
                        .filteredOn(route -> !route.path("access").asString().equalsIgnoreCase("open"))
                        .allSatisfy(route -> assertThat(stranger.send(stranger.request(route.path("path")
                                                        .asString()
                                                        .replaceAll("[{<].*?[}>]", "x"))
                                                .method(route.path("method").asString(), BodyPublishers.noBody()))
                                        .status())
                                .isIn(401, 403));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "commands, retention.ms, 604800000",
        "jobs, retention.bytes, 1000000",
        "commands, cleanup.policy, compact",
        "knowledge, cleanup.policy, 'compact,delete'",
        "catalog, unclean.leader.election.enable, true"
    })
    void aTopicThatWouldLoseRecordsStopsTheStart(String topic, String setting, String value) throws Exception {
        Kafka kafka = new Kafka(cluster.kafka.client(), Ids.random(4) + ".");
        Map<String, String> config = new HashMap<>(
                topic.matches("commands|jobs") ? Map.of("retention.ms", "-1") : Map.of("cleanup.policy", "compact"));
        config.put(setting, value);
        config.put("min.insync.replicas", Integer.toString(cluster.kafka.size() / 2 + 1));
        try (Admin admin = kafka.admin()) {
            NewTopic theirs = new NewTopic(kafka.prefixed(topic), 1, (short) cluster.kafka.size()).configs(config);
            admin.createTopics(List.of(theirs)).all().get();
            await().until(() -> admin.listTopics().names().get().contains(theirs.name()));
        }

        assertThatThrownBy(() -> TopicSetup.ensure(kafka, Settings.of(Map.of()), 1))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(kafka.prefixed(topic) + " has " + setting + "=" + value);
    }

    private void writeWhileTheStoreIsDown() {
        Api aside = await().ignoreExceptions().until(writer::fresh, Objects::nonNull);
        cluster.store.kill();
        Api.Reply upload = aside.text("meanwhile.txt", "The store is down.");
        assertThat(upload.status()).as(upload.text()).isEqualTo(200);
        cluster.store.restart();
        assertThat(aside.finish(upload).path("documents_processed").asInt()).isEqualTo(1);
    }

    /// It wakes believing that it still has its partitions, after the other has taken them and done their work.
    private void pauseAProcessor() throws IOException {
        try (Admin admin = cluster.client().admin()) {
            Callable<Integer> members = () -> admin.describeConsumerGroups(List.of("sluice.ledger"))
                    .describedGroups()
                    .get("sluice.ledger")
                    .get()
                    .members()
                    .size();
            await().until(members, count -> count == 2);
            TestingServer owner = cluster.nodes("process").stream()
                    .max(Comparator.comparingLong(node -> metric(node, "sluice_documents_total{stage=\"parsed\"}")))
                    .orElseThrow();
            owner.signal("STOP");
            try {
                await().until(members, count -> count == 1);
                Api aside = writer.fresh();
                aside.finish(aside.text("meanwhile.txt", "One processor is paused."));
            } finally {
                owner.signal("CONT");
            }
            await().atMost(TestingServer.PATIENCE).until(members, count -> count == 2);
        }
    }

    private static void awaitReplicas() {
        try (Admin admin = cluster.client().admin()) {
            await().atMost(TestingServer.PATIENCE)
                    .pollInterval(Duration.ofMillis(500))
                    .ignoreExceptions()
                    .until(() ->
                            admin
                                    .describeTopics(admin.listTopics().names().get())
                                    .allTopicNames()
                                    .get()
                                    .values()
                                    .stream()
                                    .flatMap(topic -> topic.partitions().stream())
                                    .allMatch(partition -> partition.isr().size()
                                            == partition.replicas().size()));
        }
    }

    private static List<Long> filesOpened() {
        return cluster.nodes("process").stream()
                .map(node -> metric(node, "sluice_worker_files_total"))
                .toList();
    }

    private static long metric(TestingServer node, String series) {
        return node.api
                .get("/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(series.length() + 1)))
                .findFirst()
                .orElseThrow();
    }
}
