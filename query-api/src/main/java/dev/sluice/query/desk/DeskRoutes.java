package dev.sluice.query.desk;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.records.AuditEntry;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Feedback on answers, and forgetting the cached ones.
public final class DeskRoutes {
    private static final int MAX_TEXT = 1_000;

    private enum Rating {
        UP,
        DOWN
    }

    private record Feedback(
            @Nullable String rating,
            @Nullable String comment,
            @Nullable String requestId,
            @Nullable String query) {}

    private final Desk desk;

    public DeskRoutes(Desk desk) {
        this.desk = desk;
    }

    public List<Route> routes() {
        return List.of(
                Route.post("/feedback", Route.Access.ASK, DeskRoutes::feedback),
                Route.post("/documents/clear_cache", Route.Access.WRITE, this::clearCache));
    }

    private static void feedback(Exchange exchange) throws IOException {
        Feedback feedback = exchange.json(Feedback.class);
        Map<String, Object> details = new TreeMap<>();
        if (feedback.rating() != null || feedback.comment() == null) {
            details.put(
                    "rating",
                    Params.choice("rating", requireNonNullElse(feedback.rating(), ""), Rating.class)
                            .name()
                            .toLowerCase(Locale.ROOT));
        }
        put(details, "comment", feedback.comment());
        put(details, "request_id", feedback.requestId());
        put(details, "query", feedback.query());
        exchange.audit(AuditEntry.Kind.FEEDBACK, details);
        exchange.respond(Map.of("status", "success", "message", "Thank you"));
    }

    private void clearCache(Exchange exchange) {
        desk.forgetAnswers(exchange.scope());
        exchange.respond(
                Map.of("status", "success", "message", "This node has forgotten the knowledge base's cached answers"));
    }

    private static void put(Map<String, Object> details, String field, @Nullable String text) {
        if (text != null && text.length() > MAX_TEXT) {
            throw Refusals.invalid("`" + field + "` may have " + MAX_TEXT + " characters. Shorten it.");
        }
        if (text != null) {
            details.put(field, text);
        }
    }
}
