package dev.sluice.events.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.StartupException;
import dev.sluice.core.records.Event;
import dev.sluice.core.settings.Settings;
import dev.sluice.events.TestingEvents;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveriesTest {
    private final List<Event> attempts = new CopyOnWriteArrayList<>();
    private final List<Long> done = new CopyOnWriteArrayList<>();
    private volatile ToIntFunction<Event> status = _ -> 204;
    private HttpServer server;
    private Deliveries deliveries;

    @BeforeAll
    static void bePatient() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    }

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100, "/", exchange -> {
            Event event = Event.read(exchange.getRequestBody().readAllBytes());
            attempts.add(event);
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status.applyAsInt(event), -1);
            exchange.close();
        });
        server.start();
        Settings settings =
                settings("http://127.0.0.1:" + server.getAddress().getPort() + "/hook", "whsec_" + "abcd".repeat(8));
        deliveries = new Deliveries(Receiver.of(settings).orElseThrow(), Duration.ofDays(1));
    }

    @AfterEach
    void stop() {
        deliveries.close();
        server.stop(0);
    }

    @Test
    void aRefusedEventHoldsBackOnlyItsOwnDocument() {
        status = event -> event.subject().equals("doc0") ? 302 : 200;
        add(200, 10);
        await().until(() -> done.size() == 180);
        assertThat(done).noneMatch(offset -> offset % 10 == 0);

        status = _ -> 200;
        await().until(() -> done.size() == 200);
        IntStream.range(0, 10)
                .forEach(document -> assertThat(done.stream()
                                .filter(offset -> offset % 10 == document)
                                .toList())
                        .isSorted());
    }

    @Test
    void aReceiverThatIsDownIsProbedAndNotFlooded() {
        // It comes back once it has had a rest. Were each event tried in turn, it would have none before all 300.
        AtomicLong lastRefusal = new AtomicLong();
        status = _ -> {
            long now = System.nanoTime();
            if (attempts.size() > 1
                    && now - lastRefusal.get() > Duration.ofMillis(300).toNanos()) {
                return 200;
            }
            lastRefusal.set(now);
            return 503;
        };
        add(300, 300);
        await().until(() -> done.size() == 300);
        assertThat(attempts).hasSizeBetween(301, 300 + 2 * Deliveries.AT_ONCE);
    }

    @Test
    void aReceiverThatIsGoneIsLeftAloneAndItsEventsStayOwed() {
        status = _ -> 410;
        add(100, 100);

        await().during(Duration.ofSeconds(1)).until(() -> !attempts.isEmpty());

        assertThat(attempts).hasSizeLessThanOrEqualTo(Deliveries.AT_ONCE);
        assertThat(done).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "whsec_", "whsec_c2hvcnQ=", "a secret that is long enough but no base64!"})
    void aMissingOrWeakSecretStopsTheStartAndIsNotShown(String secret) {
        assertThatThrownBy(() -> Receiver.of(settings("http://127.0.0.1:9/hook", secret)))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll("webhook.secret", "openssl rand")
                .hasMessageNotContainingAny("c2hvcnQ", "long enough");
    }

    private void add(int events, int documents) {
        LongStream.range(0, events)
                .forEach(offset -> deliveries.add(
                        TestingEvents.event(0, offset, "doc" + offset % documents), () -> done.add(offset)));
    }

    private static Settings settings(String url, String secret) {
        return Settings.of(Map.of("webhook.url", url, "webhook.secret", secret));
    }
}
