package dev.sluice.events.stream;

import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.Event;
import dev.sluice.events.Published;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.access.Registry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.Predicate;

/// One open stream.
final class Listener {
    private static final String TYPE = "text/event-stream";

    /// How soon a quiet stream ends after its credential does.
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);

    /// Often enough for any proxy's idle timeout.
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    private final Exchange exchange;
    private final Registry registry;
    private final boolean allKbs;
    private Cursor cursor;

    Listener(Exchange exchange, Registry registry, boolean allKbs, Cursor start) {
        this.exchange = exchange;
        this.registry = registry;
        this.allKbs = allKbs;
        this.cursor = start;
    }

    /// Returns or throws when the client leaves, or may listen no longer.
    void follow(Window window, History history) throws InterruptedException {
        long silentSince = System.nanoTime() - HEARTBEAT.toNanos();
        for (String text = ""; ; ) {
            // An id without data is no event, but a listener that has had none yet resumes from it.
            if (!text.isEmpty() || System.nanoTime() - silentSince >= HEARTBEAT.toNanos()) {
                exchange.stream(TYPE, text.isEmpty() ? ": waiting\nid: " + cursor.id() + "\n\n" : text);
                silentSince = System.nanoTime();
            }
            Page page = window.after(cursor, CHECK_EVERY).orElseGet(() -> history.after(cursor));
            text = pass(page, exchange.callerNow());
        }
    }

    /// Moves the cursor over the page, and gives the events there that the caller may see.
    private String pass(Page page, Caller caller) {
        Predicate<Event> visible = visibleTo(caller);
        StringBuilder text = new StringBuilder();
        for (Published published : page.events()) {
            if (!cursor.isPast(published)) {
                cursor = cursor.past(published);
                if (visible.test(published.event())) {
                    text.append("id: ")
                            .append(cursor.id())
                            .append("\ndata: ")
                            .append(published.json())
                            .append("\n\n");
                }
            }
        }
        cursor = cursor.max(page.to());
        return text.toString();
    }

    private Predicate<Event> visibleTo(Caller caller) {
        Scope own = caller.scope();
        Author reader = caller.author();

        return event -> {
            Scope scope = event.scope();
            return scope.tenant().equals(own.tenant())
                    && (allKbs ? caller.credential().grant().reaches(scope.kb()) : scope.equals(own))
                    && event.isVisibleTo(reader)
                    && !event.time()
                            .isBefore(registry.createdAt(scope)
                                    .orElseThrow(Refusals::noTenant)
                                    .truncatedTo(ChronoUnit.MILLIS))
                    && (caller.isOperator() || !event.hasNoTenant());
        };
    }
}
