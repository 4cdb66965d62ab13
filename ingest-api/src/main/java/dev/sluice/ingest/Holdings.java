package dev.sluice.ingest;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Volume;
import dev.sluice.store.Catalog;
import dev.sluice.store.Store;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/// What the store says of the backlog and of tenants' volumes. Uploads are accepted while the store is down, so these
/// reads wait for a moment at most, and then give what was last known. Thread-safe.
final class Holdings {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    /// Spares a remote store a request for each upload.
    private static final Duration BACKLOG_AGE = Duration.ofMillis(200);

    private final Store store;
    private final Map<Scope, Volume> usages = new ConcurrentHashMap<>();
    private volatile CompletableFuture<?> overdue = CompletableFuture.completedFuture(null);
    private volatile long backlog;
    private volatile long backlogDue = System.nanoTime();

    Holdings(Store store) {
        this.store = store;
    }

    /// The bytes that wait to be parsed.
    long backlog() {
        if (!store.isShared() || System.nanoTime() - backlogDue >= 0) {
            backlogDue = System.nanoTime() + BACKLOG_AGE.toNanos();
            read(catalog -> catalog.backlog().stream()
                            .mapToLong(CatalogEntry.Backlog::bytes)
                            .sum())
                    .ifPresent(bytes -> backlog = bytes);
        }
        return backlog;
    }

    Volume usage(Scope scope) {
        read(catalog -> catalog.usage(scope)).ifPresent(volume -> usages.put(scope, volume));
        return usages.getOrDefault(scope, Volume.NONE);
    }

    /// Empty if the store does not answer, or has yet to answer an earlier read.
    <T> Optional<T> read(Function<Catalog, T> reading) {
        if (!store.isShared()) {
            return Optional.of(reading.apply(store));
        }
        if (!overdue.isDone()) {
            return Optional.empty();
        }
        CompletableFuture<T> answer =
                CompletableFuture.supplyAsync(() -> reading.apply(store), Thread::startVirtualThread);
        Optional<T> timely = answer.handle((value, _) -> Optional.ofNullable(value))
                .completeOnTimeout(Optional.empty(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (!answer.isDone()) {
            overdue = answer;
        }
        return timely;
    }
}
