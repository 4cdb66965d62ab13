package dev.sluice.app;

import static dev.sluice.app.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class InboxIT {
    private static final Path KCAT = Path.of("/usr/bin/kcat");

    @TempDir
    Path folder;

    @Test
    void kcatWritesAPdfReadsItsEventAndDeletesIt(Api api) throws Exception {
        assumeTrue(Files.isExecutable(KCAT), "Install kcat");
        TestingServer shell = new TestingServer(folder);
        Files.writeString(
                folder.resolve("kafka.properties"),
                shell.run("kafka-config", "--url", "127.0.0.1:" + api.port(), "--key", api.key())
                        .out());
        Files.write(folder.resolve("report.pdf"), Samples.pdf("Ada Quill founded Zorbix in Oslo."));
        String put = "kcat -F kafka.properties -P -t sluice.inbox -H kb=" + api.kb();

        assertThat(run(shell, put + " -k report report.pdf").exit()).isZero();
        assertThat(run(shell, put + " -k report -H filename=report.pdf report.pdf")
                        .exit())
                .isZero();
        List<JsonNode> events = eventsUpTo(shell, api, "document.processed");
        assertThat(events.getFirst().path("type").asString()).isEqualTo("dev.sluice.upload.rejected");
        assertThat(events.getFirst().at("/data/detail").asString()).contains("`filename`");
        assertThat(api.search("Who founded Zorbix?")).containsExactly("report.pdf");
        assertThat(events.toString()).doesNotContain("Zorbix");

        assertThat(run(shell, "echo report: | " + put + " -K: -Z").exit()).isZero();
        eventsUpTo(shell, api, "document.deleted");
        assertThat(api.paths()).isEmpty();

        TestingServer.Run other = run(shell, "kcat -F kafka.properties -C -e -t sluice.blobs");
        assertThat(other.exit()).isNotZero();
        assertThat(other.err()).containsIgnoringCase("authorization failed");
    }

    @Test
    void theCredentialWritesTheInboxReadsTheEventsAndMayDoNothingElse(Api api) throws Exception {
        api.finish(api.text("weir.txt", "The weir was mended."));
        try (Outsider outsider = new Outsider(api);
                KafkaConsumer<String, byte[]> own = outsider.consumer("dashboard");
                KafkaConsumer<String, byte[]> intruder = outsider.consumer("sluice.ledger");
                Admin admin = Admin.create(outsider.properties)) {
            assertThat(admin.listTopics().names().get()).containsExactlyInAnyOrder("sluice.inbox", "sluice.events");
            assertThatThrownBy(() ->
                            admin.deleteTopics(List.of("sluice.events")).all().get())
                    .hasCauseInstanceOf(TopicAuthorizationException.class);
            assertThatThrownBy(() -> outsider.sendTo("sluice.events").get())
                    .hasCauseInstanceOf(TopicAuthorizationException.class);

            own.subscribe(List.of("sluice.events"));
            ConsumerRecord<String, byte[]> event = await().pollInSameThread()
                    .until(() -> own.poll(Duration.ofMillis(200)), polled -> !polled.isEmpty())
                    .iterator()
                    .next();
            own.commitSync();
            assertThat(event.headers().lastHeader("content-type").value())
                    .asString()
                    .startsWith("application/cloudevents+json");
            assertThat(Json.MAPPER.readTree(event.value()).path("subject").asString())
                    .isEqualTo(event.key());

            own.unsubscribe();
            for (String topic : List.of("sluice.inbox", "sluice.access", "sluice.knowledge")) {
                own.assign(List.of(new TopicPartition(topic, 0)));
                own.seek(new TopicPartition(topic, 0), 0);
                assertThatThrownBy(() -> own.poll(Duration.ofMinutes(1)))
                        .isInstanceOf(TopicAuthorizationException.class);
            }
            intruder.subscribe(List.of("sluice.events"));
            assertThatThrownBy(() -> intruder.poll(Duration.ofMinutes(1)))
                    .isInstanceOf(GroupAuthorizationException.class);
        }
    }

    @Test
    void theRecordsOfOneKeyTakeEffectInOrder(Api api) throws Exception {
        Random random = new Random(1);
        Map<String, String> expected = new TreeMap<>();
        try (Outsider outsider = new Outsider(api);
                Listening listening = new Listening(api)) {
            for (int step = 0; step < 60; step++) {
                String key = "key" + random.nextInt(8);
                String text = random.nextInt(3) == 0 ? null : "The gauge read " + step + " metres.";
                expected.compute(key, (_, _) -> text);
                outsider.send(api, key, text == null ? null : utf8(text), "filename", key);
            }
            // A key's last record may be a delete, which ends in no event if the document is not there.
            for (int key = 0; key < 8; key++) {
                outsider.send(api, "key" + key, new byte[0], "filename", "end" + key);
            }
            IntStream.range(0, 8).forEach(key -> listening.next("upload.rejected end" + key));
        }
        await().untilAsserted(() -> assertThat(api.documents().stream()
                        .collect(Collectors.toMap(
                                document -> document.path("file_path").asString(),
                                document -> api.chunks(document).stream()
                                        .map(chunk -> chunk.path("content").asString())
                                        .collect(Collectors.joining()))))
                .isEqualTo(expected));
    }

    @Test
    void eachMalformedRecordYieldsAFailureAndTheNextIsProcessed(Api shared) throws Exception {
        Api api = shared.inNewTenant();
        Api home = new Api(api.port(), api.key());
        byte[] text = utf8("The weir was mended in spring.");
        try (Outsider outsider = new Outsider(api);
                Listening listening = new Listening(api);
                Listening operator = new Listening(home);
                Listening stranger = new Listening(home.withKey("admin"))) {
            outsider.send(api, "k", text, "filename", "a", "metadata", "{broken");
            outsider.send(api, "k", text, "filename", "b", "metadata", "{\"nested\": {}}");
            outsider.send(api, "k", text, "filename", "c", "kb", "no/such");
            outsider.send(api, "k", new byte[0], "filename", "d");
            outsider.send(api, "k", new byte[16 << 20], "filename", "e");
            outsider.send(api, "k", text, "filename", "lost", "tenant", "nobody");
            outsider.send(api, "k", text, "filename", "f".repeat(2_000));
            outsider.send(
                    api, "k", text, "Filename", "good.txt", "metadata", "{\"year\": 2024}", "allowed-groups", "staff");
            outsider.send(api, null, null, "filename", "g");

            listening.next("document.processed good.txt");
            assertThat(Stream.of("a", "b", "c", "d", "e", "f".repeat(1_024), "g")
                            .map(name -> listening
                                    .next("upload.rejected " + name)
                                    .at("/data/error_code")
                                    .asString()))
                    .containsExactly(
                            "INVALID_REQUEST",
                            "VALIDATION_ERROR",
                            "KB_NOT_FOUND",
                            "EMPTY_FILE",
                            "PAYLOAD_TOO_LARGE",
                            "VALIDATION_ERROR",
                            "VALIDATION_ERROR");
            assertThat(operator.next("upload.rejected lost").at("/data/detail").asString())
                    .contains("`nobody`");
            outsider.send(home, "k", new byte[0], "filename", "later");
            stranger.next("upload.rejected later");
            assertThat(stranger.summaries()).doesNotContain("upload.rejected lost");
        }
        assertThat(api.document("good.txt").at("/metadata/year").asInt()).isEqualTo(2024);
        assertThat(api.withKey("read").paths()).isEmpty();
    }

    @Test
    void theQuotaCoversTheInbox(Api shared) throws Exception {
        String tenant = "tenant-" + Ids.random(4);
        shared.post("/admin/tenants", Map.of("id", tenant, "quota_documents", 1));
        Api api = new Api(shared.port(), shared.key(), tenant, "default");
        try (Outsider outsider = new Outsider(api);
                Listening listening = new Listening(api)) {
            outsider.send(api, "a", utf8("One."), "filename", "a.txt");
            listening.next("upload.accepted a.txt");
            outsider.send(api, "b", utf8("Two."), "filename", "b.txt");
            assertThat(listening
                            .next("upload.rejected b.txt")
                            .at("/data/error_code")
                            .asString())
                    .isEqualTo("QUOTA_EXCEEDED");
        }
        assertThat(api.paths()).containsExactly("a.txt");
    }

    private static TestingServer.Run run(TestingServer shell, String line) throws IOException, InterruptedException {
        return shell.run(new ProcessBuilder("sh", "-c", line).directory(shell.folder.toFile()));
    }

    /// The knowledge base's events as kcat reads them, once one of this type is among them.
    private static List<JsonNode> eventsUpTo(TestingServer shell, Api api, String type) {
        return await().until(
                        () -> run(shell, "kcat -F kafka.properties -C -e -t sluice.events")
                                .out()
                                .lines()
                                .map(Json.MAPPER::readTree)
                                .filter(event -> event.at("/data/kb").asString().equals(api.kb()))
                                .toList(),
                        events -> events.stream()
                                .anyMatch(event -> event.path("type").asString().endsWith(type)));
    }
}
