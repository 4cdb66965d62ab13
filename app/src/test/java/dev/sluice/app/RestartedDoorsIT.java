package dev.sluice.app;

import static dev.sluice.app.Samples.utf8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.testing.FreePorts;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/// The inbox, the webhook and a listener, through one `kill -9`.
class RestartedDoorsIT {
    private static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(utf8(Ids.random(16)));
    private static final int FILES = 30;

    private final Map<String, JsonNode> verified = new ConcurrentHashMap<>();

    @Test
    void nothingIsLostWhileTheReceiverIsDownAndSluiceCrashes(@TempDir Path folder) throws Exception {
        int hookPort = FreePorts.next();
        try (TestingServer server = new TestingServer(
                        folder,
                        "SLUICE_WEBHOOK_URL",
                        "http://127.0.0.1:" + hookPort + "/hook",
                        "SLUICE_WEBHOOK_SECRET",
                        SECRET,
                        "SLUICE_KAFKA_PARTITIONS",
                        "2",
                        "SLUICE_KAFKA_ERASE_TIME",
                        "8s",
                        "SLUICE_LIMITS_LISTENERS",
                        "1")
                .start()) {
            Api api = server.api;
            String access = api.get("/admin/kafka-config").text();
            Listening before = new Listening(api);
            assertThat(api.get("/events").code()).isEqualTo("429 RATE_LIMITED");
            api.text("first.txt", "The receiver is down, and this is processed all the same.");
            before.next("upload.completed first.txt");

            try (Outsider outsider = new Outsider(api)) {
                for (int n = 0; n < FILES; n++) {
                    outsider.send(api, "key" + n, utf8("The xanthic gauge read " + n + "."), "filename", n + ".txt");
                }
            }
            server.kill();
            await().until(before::hasEnded);
            server.start();
            assertThat(api.get("/admin/kafka-config").text()).isEqualTo(access);

            HttpServer receiver = receiver(hookPort);
            try (Listening after = new Listening(api, "", before.lastId)) {
                int events = 4 * (1 + FILES);
                await().atMost(TestingServer.PATIENCE)
                        .until(() -> verified.size() >= events && before.heard.size() + after.heard.size() >= events);
                assertThat(Stream.concat(before.heard.stream(), after.heard.stream())
                                .map(Listening.Heard::event))
                        .hasSize(events)
                        .containsExactlyInAnyOrderElementsOf(verified.values());
            } finally {
                receiver.stop(0);
            }

            await().ignoreException(NoSuchFileException.class)
                    .ignoreException(UncheckedIOException.class)
                    .until(() ->
                            DataFiles.records(server.data(), "sluice.inbox").isEmpty());
            assertThat(api.documents()).hasSize(1 + FILES);
        }
    }

    private HttpServer receiver(int port) throws Exception {
        Webhook library = new Webhook(SECRET);
        HttpServer receiver = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 100, "/hook", exchange -> {
                    try (exchange) {
                        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                        library.verify(body, exchange.getRequestHeaders());
                        verified.put(exchange.getRequestHeaders().getFirst("webhook-id"), Json.MAPPER.readTree(body));
                        exchange.sendResponseHeaders(204, -1);
                    } catch (WebhookVerificationException e) {
                        throw new AssertionError(e);
                    }
                });
        receiver.start();
        return receiver;
    }
}
