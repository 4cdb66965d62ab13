package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.app.DataFolder;
import dev.sluice.core.Json;
import dev.sluice.core.Loop;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.records.Event;
import dev.sluice.core.settings.Settings;
import dev.sluice.events.webhook.Receiver;
import dev.sluice.events.webhook.Webhooks;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookNodesIT {
    private static final int DOCUMENTS = 50;
    private static final int EVENTS = 200;

    private final List<Event> received = Collections.synchronizedList(new ArrayList<>());
    private final Set<String> senders = ConcurrentHashMap.newKeySet();

    @Test
    void nodesThatJoinAndStopDeliverEachEventOnceAndInItsDocumentsOrder(@TempDir Path folder) throws IOException {
        HttpServer receiver =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100, "/", exchange -> {
                    received.add(Event.read(exchange.getRequestBody().readAllBytes()));
                    senders.add(exchange.getRequestURI().getPath());
                    exchange.sendResponseHeaders(204, -1);
                    exchange.close();
                });
        receiver.start();
        Settings settings = Settings.of(Map.of("webhook.secret", "abcd".repeat(8)));
        try (EmbeddedBroker broker = EmbeddedBroker.start(new DataFolder(folder), settings)) {
            Map<String, String> client = new HashMap<>(broker.clientProperties());
            client.put("heartbeat.interval.ms", "100");
            Kafka kafka = new Kafka(client, "sluice.");
            TopicSetup.ensure(kafka, settings, 4);
            Function<String, Loop> node = id -> {
                String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/" + id;
                Receiver own =
                        Receiver.of(settings.with(Map.of("webhook.url", url))).orElseThrow();
                return Loop.start(id, new Webhooks(kafka, settings, own, id)::run);
            };
            try (Producer<String, byte[]> ledger = kafka.producer("ledger", Map.of());
                    Loop _ = node.apply("one")) {
                int sent = send(ledger, 0);
                awaitReceived(1);
                try (Loop _ = node.apply("two")) {
                    while (senders.size() < 2) {
                        awaitReceived(sent);
                        sent = send(ledger, sent);
                    }
                }
                sent = send(ledger, sent);
                try (Loop _ = node.apply("two")) {
                    awaitReceived(sent);
                }
            }
        } finally {
            receiver.stop(0);
        }
        assertThat(received).extracting(Event::id).doesNotHaveDuplicates();
        received.stream()
                .collect(Collectors.groupingBy(Event::subject, Collectors.mapping(Event::time, Collectors.toList())))
                .forEach((_, times) -> assertThat(times).isSorted());
    }

    private void awaitReceived(int events) {
        await().atMost(Duration.ofMinutes(2)).until(() -> received.size() >= events);
    }

    /// Sends the next events, and gives the number of all so far.
    private static int send(Producer<String, byte[]> ledger, int before) {
        for (int n = before; n < before + EVENTS; n++) {
            Event event = Event.of(
                    Event.Type.DOCUMENT_PROCESSED,
                    Scope.DEFAULT,
                    "doc-" + n % DOCUMENTS,
                    Integer.toString(n),
                    Instant.ofEpochSecond(n),
                    List.of(),
                    Map.of());
            var _ = ledger.send(
                    new ProducerRecord<>("sluice.events", event.subject(), Json.MAPPER.writeValueAsBytes(event)));
        }
        return before + EVENTS;
    }
}
