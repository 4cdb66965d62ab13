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
import java.util.stream.Gatherers;

/// Tells the topology what reads now show.
final class Reports {
    private static final int MARKS_A_COMMAND = 2000;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final CommandLog commands;
    private final Map<Scope, List<Command.Mark>> unsent = new LinkedHashMap<>();
    private final Map<CompletableFuture<Long>, Command.Indexed> unacknowledged = new LinkedHashMap<>();

    Reports(CommandLog commands) {
        this.commands = commands;
    }

    /// Notes that the document's live version has been written.
    void add(CatalogEntry.Document document, boolean embedded) {
        unsent.computeIfAbsent(document.scope(), _ -> new ArrayList<>())
                .add(new Command.Mark(
                        document.id(), document.shown().version(), embedded && !document.awaitsExtraction()));
    }

    /// Sends what was noted, and again what was lost. Call it after a refresh.
    void send() {
        List<Command.Indexed> reports = new ArrayList<>();
        unacknowledged.entrySet().removeIf(sent -> {
            boolean done = sent.getKey().isDone();
            if (done && sent.getKey().isCompletedExceptionally()) {
                reports.add(sent.getValue());
            }
            return done;
        });
        unsent.forEach((scope, marks) -> marks.stream()
                .gather(Gatherers.windowFixed(MARKS_A_COMMAND))
                .forEach(some -> reports.add(new Command.Indexed(scope, some))));
        unsent.clear();
        reports.forEach(report -> unacknowledged.put(commands.append(report), report));
    }

    /// Waits a little. Returns whether the broker has all that was sent.
    boolean awaitAcknowledged() {
        return CompletableFuture.allOf(unacknowledged.keySet().toArray(CompletableFuture<?>[]::new))
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .handle((_, failure) -> failure == null)
                .join();
    }
}
