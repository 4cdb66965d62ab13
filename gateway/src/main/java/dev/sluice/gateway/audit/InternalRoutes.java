package dev.sluice.gateway.audit;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.Journal;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.core.records.Format;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.access.Registry;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.TokenBudget;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/// What an operator looks at. A tenant's admin sees only that tenant's entries, and nothing that tenants share.
public final class InternalRoutes {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int STRIDE = 20_000;

    private final Journal journal;
    private final Audit audit;
    private final Registry registry;
    private final Caches caches;
    private final TokenBudget budget;
    private final Settings settings;
    private final InstantSource clock;

    public InternalRoutes(
            Journal journal,
            Audit audit,
            Registry registry,
            Caches caches,
            TokenBudget budget,
            Settings settings,
            InstantSource clock) {
        this.journal = journal;
        this.audit = audit;
        this.registry = registry;
        this.caches = caches;
        this.budget = budget;
        this.settings = settings;
        this.clock = clock;
    }

    public List<Route> routes() {
        Route.Access internal = Route.Access.INTERNAL;
        return List.of(
                Route.get(
                        "/internal/audit",
                        internal,
                        exchange -> entries(exchange, exchange.params().choice("kind", AuditEntry.Kind.class))),
                Route.get(
                        "/internal/feedback",
                        internal,
                        exchange -> entries(exchange, Optional.of(AuditEntry.Kind.FEEDBACK))),
                Route.get(
                        "/internal/caches",
                        internal,
                        exchange -> shared(
                                exchange,
                                Map.of("caches", caches.describe(), "audit_entries_dropped", audit.dropped()))),
                Route.get("/internal/tokens", internal, this::tokens));
    }

    private void tokens(Exchange exchange) {
        TokenBudget.Spent spent = budget.spent();
        Map<String, Object> body = new TreeMap<>(Map.of(
                "day",
                spent.day(),
                "tokens",
                spent.tokens(),
                "visitor_tokens",
                spent.visitorTokens(),
                "visitor_limit",
                settings.get(Keys.LLM_VISITOR_TOKENS),
                "nodes",
                budget.liveNodes()));
        settings.find(Keys.LLM_DAILY_TOKENS).ifPresent(limit -> body.put("limit", limit));
        shared(exchange, body);
    }

    private static void shared(Exchange exchange, Object body) {
        if (!exchange.caller().isOperator()) {
            throw new SluiceException(
                    ErrorCode.FORBIDDEN, "These figures span tenants, so only the first key may see them.");
        }
        exchange.respond(body);
    }

    private void entries(Exchange exchange, Optional<AuditEntry.Kind> kind) {
        int limit = exchange.params().number("limit", 100, 1, 10_000);
        Caller caller = exchange.caller();
        Instant oldest = clock.instant().minus(settings.get(Keys.KEEP_AUDIT));
        // A tenant that was dropped may have had the same name.
        Instant founded = registry.tenant(caller.scope().tenant())
                .orElseThrow(Refusals::noTenant)
                .createdAt();
        Predicate<AuditEntry> theirs = entry -> entry.scope() != null
                && entry.scope().tenant().equals(caller.scope().tenant())
                && caller.credential().grant().reaches(entry.scope().kb())
                && entry.at().isAfter(founded);
        exchange.respond(Map.of(
                "entries",
                newest(
                        limit,
                        entry -> entry.at().isAfter(oldest)
                                && kind.orElse(entry.kind()) == entry.kind()
                                && (caller.isOperator() || theirs.test(entry)))));
    }

    /// Reads the topic backwards, a stride at a time.
    private List<AuditEntry> newest(int limit, Predicate<AuditEntry> wanted) {
        TopicPartition partition = journal.partition();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        List<AuditEntry> found = new ArrayList<>();
        try (KafkaConsumer<String, byte[]> consumer = journal.reader()) {
            long start =
                    requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition));
            for (long end = requireNonNull(
                            consumer.endOffsets(List.of(partition)).get(partition));
                    end > start && found.size() < limit;
                    end -= STRIDE) {
                List<AuditEntry> stride = new ArrayList<>();
                consumer.seek(partition, Math.max(start, end - STRIDE));
                while (consumer.position(partition) < end) {
                    if (System.nanoTime() - deadline > 0) {
                        throw new SluiceException(
                                ErrorCode.UNAVAILABLE, "Reading the audit took too long. Ask for a smaller `limit`.");
                    }
                    for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                        if (record.offset() < end && record.value() != null) {
                            stride.add(Format.read(record.value(), AuditEntry.class));
                        }
                    }
                }
                stride.reversed().stream()
                        .filter(wanted)
                        .limit(limit - found.size())
                        .forEach(found::add);
            }
        } catch (KafkaException e) {
            throw Sends.unavailable(e);
        }
        return found;
    }
}
