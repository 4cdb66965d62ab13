package dev.sluice.events.stream;

import dev.sluice.core.Loop;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Registry;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Admits listeners, as many as there is room for.
public final class EventRoutes implements AutoCloseable {
    private static final long WINDOW_BYTES = 8 << 20;

    /// Leaves most of the server's connections to other requests.
    private static final int MOST_LISTENERS = 2_000;

    private final Window window = new Window(WINDOW_BYTES);
    private final Map<String, Integer> open = new HashMap<>();
    private final Registry registry;
    private final int mostEach;
    private final History history;
    private final Loop tail;

    public EventRoutes(Kafka kafka, Settings settings, Registry registry) {
        this.registry = registry;
        this.mostEach = settings.get(Keys.LISTENERS);
        this.history = new History(kafka);
        this.tail = Loop.start("events", new Tail(kafka, window, () -> listeners() > 0)::run);
    }

    public List<Route> routes() {
        return List.of(Route.get("/events", Route.Access.READ, this::listen));
    }

    @Override
    public void close() {
        tail.close();
        history.close();
    }

    private void listen(Exchange exchange) throws IOException {
        String who = exchange.caller().credential().id();
        boolean allKbs = exchange.params().flag("all_kbs");
        Optional<String> last =
                exchange.header("Last-Event-ID").map(String::strip).filter(id -> !id.isEmpty());
        enter(who);
        try {
            Listener listener = new Listener(exchange, registry, allKbs, history.start(last));
            var _ = exchange.untilClientLeaves(() -> {
                try {
                    listener.follow(window, history);
                } catch (InterruptedException clientLeft) {
                    Thread.currentThread().interrupt();
                }
                return true;
            });
        } finally {
            leave(who);
        }
    }

    private synchronized void enter(String who) {
        if (open.getOrDefault(who, 0) >= mostEach) {
            throw tooMany("This credential has " + mostEach + " streams open (" + Keys.LISTENERS.key() + ").");
        }
        if (listeners() >= MOST_LISTENERS) {
            throw tooMany("This node has " + MOST_LISTENERS + " streams open, which is the most.");
        }
        open.merge(who, 1, Integer::sum);
    }

    private synchronized void leave(String who) {
        open.computeIfPresent(who, (_, count) -> count == 1 ? null : count - 1);
    }

    private synchronized int listeners() {
        return open.values().stream().mapToInt(Integer::intValue).sum();
    }

    private static SluiceException tooMany(String limit) {
        return Refusals.tooMany(limit, Duration.ofSeconds(5));
    }
}
