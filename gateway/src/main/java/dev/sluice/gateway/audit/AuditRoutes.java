package dev.sluice.gateway.audit;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.Journal;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.AccessEntry.Grant;
import dev.sluice.core.records.AccessEntry.Tenant;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.core.records.Format;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.access.Registry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/// Shows the newest entries of the audit, and to each admin only its own part.
public final class AuditRoutes {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int STRIDE = 20_000;

    private final Journal journal;
    private final Registry registry;
    private final Duration keep;
    private final InstantSource clock;

    public AuditRoutes(Journal journal, Registry registry, Settings settings, InstantSource clock) {
        this.journal = journal;
        this.registry = registry;
        this.keep = settings.get(Keys.KEEP_AUDIT);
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
                        exchange -> entries(exchange, Optional.of(AuditEntry.Kind.FEEDBACK))));
    }

    /// A tenant or a knowledge base that was dropped may have had the same name. An admin of the whole tenant sees
    /// what happened since the tenant was made, and a narrowed one what happened since its knowledge base was.
    static boolean isVisibleTo(Caller caller, AuditEntry entry, Registry registry) {
        if (caller.isOperator()) {
            return true;
        }
        Scope scope = entry.scope();
        Grant grant = caller.credential().grant();
        if (scope == null || !scope.tenant().equals(caller.scope().tenant()) || !grant.reaches(scope.kb())) {
            return false;
        }
        Optional<Instant> founded = grant.kbs().isEmpty()
                ? registry.tenant(scope.tenant()).map(Tenant::createdAt)
                : registry.createdAt(scope);
        return founded.filter(entry.at()::isAfter).isPresent();
    }

    private void entries(Exchange exchange, Optional<AuditEntry.Kind> kind) {
        int limit = exchange.params().number("limit", 100, 1, 10_000);
        Instant oldest = clock.instant().minus(keep);
        Predicate<AuditEntry> wanted = entry -> entry.at().isAfter(oldest)
                && kind.orElse(entry.kind()) == entry.kind()
                && isVisibleTo(exchange.caller(), entry, registry);
        exchange.respond(Map.of("entries", newest(limit, wanted)));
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
