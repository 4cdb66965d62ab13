package dev.sluice.indexer;

import dev.sluice.core.Scope;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Gatherers;

/// Tells the topology what reads now show.
final class Reports {
    private static final int MARKS_A_COMMAND = 2000;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final CommandLog commands;
    private final Map<Scope, List<Command.Mark>> unsent = new LinkedHashMap<>();
    private final Map<Scope, List<Command.Sight>> sights = new LinkedHashMap<>();
    private final Map<CompletableFuture<Long>, Command.Report> unacknowledged = new LinkedHashMap<>();

    Reports(CommandLog commands) {
        this.commands = commands;
    }

    /// Notes that the document's live version has been written.
    void add(CatalogEntry.Document document, boolean embedded) {
        unsent.computeIfAbsent(document.scope(), _ -> new ArrayList<>())
                .add(new Command.Mark(
                        document.id(), document.shown().version(), embedded && !document.awaitsExtraction()));
    }

    /// Notes a record that is being written, if an event may be waiting for reads to show it.
    void add(CatalogEntry entry) {
        Command.Sight.of(entry)
                .ifPresent(sight -> sights.computeIfAbsent(CatalogEntry.scopeOf(entry.key()), _ -> new ArrayList<>())
                        .add(sight));
    }

    /// Sends what was noted, and again what was lost. Call it after a refresh.
    void send() {
        List<Command.Report> reports = new ArrayList<>();
        unacknowledged.entrySet().removeIf(sent -> {
            boolean done = sent.getKey().isDone();
            if (done && sent.getKey().isCompletedExceptionally()) {
                reports.add(sent.getValue());
            }
            return done;
        });
        drain(sights, (scope, some) -> reports.add(new Command.Shown(scope, some)));
        drain(unsent, (scope, some) -> reports.add(new Command.Indexed(scope, some)));
        reports.forEach(report -> unacknowledged.put(commands.append(report), report));
    }

    /// Waits a little. Returns whether the broker has all that was sent.
    boolean awaitAcknowledged() {
        return CompletableFuture.allOf(unacknowledged.keySet().toArray(CompletableFuture<?>[]::new))
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .handle((_, failure) -> failure == null)
                .join();
    }

    private static <T> void drain(Map<Scope, List<T>> noted, BiConsumer<Scope, List<T>> report) {
        noted.forEach((scope, all) -> all.stream()
                .gather(Gatherers.windowFixed(MARKS_A_COMMAND))
                .forEach(some -> report.accept(scope, some)));
        noted.clear();
    }
}
