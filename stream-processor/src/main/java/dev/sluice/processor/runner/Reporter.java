package dev.sluice.processor.runner;

import dev.sluice.core.Loop;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;

/// Tells the ledger of outcomes, in order, and keeps trying until each is safe. An outcome goes at once when nothing
/// was sent just before. Under load many share a command, since the broker flushes each to disk. Thread-safe.
final class Reporter implements AutoCloseable {
    private static final Duration PACE = Duration.ofMillis(10);
    private static final Duration PACE_UNDER_LOAD = Duration.ofMillis(60);
    private static final int MANY = 4;
    private static final int COMMAND_BYTES = 512 << 10;

    private record Pending(Scope scope, Outcome outcome, CompletableFuture<Void> safe) {}

    private final BlockingQueue<Pending> queue = new LinkedBlockingQueue<>();
    private final List<Pending> sending = new ArrayList<>();
    private final Function<Command, CompletableFuture<Long>> log;
    private final Loop loop;
    private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    Reporter(Function<Command, CompletableFuture<Long>> log) {
        this.log = log;
        this.loop = Loop.start("reporter", this::run);
    }

    /// Never blocks. Completes when the outcome is safe, and fails only if the reporter is closed before that.
    CompletableFuture<Void> report(Scope scope, Outcome outcome) {
        Pending pending = new Pending(scope, outcome, new CompletableFuture<>());
        queue.add(pending);
        last = pending.safe();
        return pending.safe();
    }

    /// Waits at most this long for what has been reported to be safe.
    void flush(Duration patience) {
        last.copy()
                .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        loop.close();
        queue.forEach(pending -> pending.safe().cancel(false));
    }

    private void run(Loop loop) throws InterruptedException {
        int sent;
        do {
            if (sending.isEmpty()) {
                gather();
            }
            sent = sending.size();
            send();
        } while (loop.pause(sent < MANY ? PACE : PACE_UNDER_LOAD));
    }

    private void gather() throws InterruptedException {
        int bytes = 0;
        for (Pending next = queue.poll(100, TimeUnit.MILLISECONDS); next != null; ) {
            sending.add(next);
            bytes += Format.write(next.outcome()).length;
            next = bytes < COMMAND_BYTES ? queue.poll() : null;
        }
    }

    /// After a failure all of it is sent again, before anything newer.
    private void send() {
        Map<Scope, List<Outcome>> byScope = sending.stream()
                .collect(Collectors.groupingBy(
                        Pending::scope, Collectors.mapping(Pending::outcome, Collectors.toList())));
        List<CompletableFuture<Long>> appended = new ArrayList<>();
        byScope.forEach((scope, outcomes) -> appended.add(log.apply(new Command.Worked(scope, outcomes))));
        Sends.await(CompletableFuture.allOf(appended.toArray(CompletableFuture<?>[]::new)));
        sending.forEach(pending -> pending.safe().complete(null));
        sending.clear();
    }
}
