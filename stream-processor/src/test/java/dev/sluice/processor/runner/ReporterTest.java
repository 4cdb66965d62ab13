package dev.sluice.processor.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ReporterTest {
    private static final Scope OTHER = new Scope("other", "default");

    @Test
    void outcomesThatQueueUpShareCommandsAndKeepTheirOrderThroughAnOutage() {
        List<Command.Worked> safe = new CopyOnWriteArrayList<>();
        AtomicBoolean down = new AtomicBoolean(true);
        AtomicInteger refused = new AtomicInteger();
        Function<Command, CompletableFuture<Long>> log = command -> {
            if (down.get()) {
                refused.incrementAndGet();
                return CompletableFuture.failedFuture(new SluiceException(ErrorCode.UNAVAILABLE, "Kafka is down"));
            }
            safe.add((Command.Worked) command);
            return CompletableFuture.completedFuture(0L);
        };
        try (Reporter reporter = new Reporter(log)) {
            List<CompletableFuture<Void>> reports =
                    new ArrayList<>(List.of(reporter.report(Scope.DEFAULT, new Outcome.Deferred("doc", 0))));
            await().until(() -> refused.get() > 0);
            for (int version = 1; version < 1_000; version++) {
                reports.add(reporter.report(
                        version % 2 == 0 ? Scope.DEFAULT : OTHER, new Outcome.Deferred("doc", version)));
            }
            assertThat(reports).noneMatch(CompletableFuture::isDone);
            down.set(false);
            reports.forEach(CompletableFuture::join);
        }

        assertThat(safe).hasSize(3);
        for (Scope scope : List.of(Scope.DEFAULT, OTHER)) {
            assertThat(safe.stream()
                            .filter(command -> command.scope().equals(scope))
                            .flatMap(command -> command.outcomes().stream())
                            .map(Outcome::version)
                            .toList())
                    .hasSize(500)
                    .isSorted();
        }
    }
}
