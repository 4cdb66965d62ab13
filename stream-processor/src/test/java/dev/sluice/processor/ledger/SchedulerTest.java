package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Job.Priority;
import dev.sluice.core.records.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerTest extends LedgerTestBase {
    @Test
    void theBacklogIsAsOldAsItsOldestFile() {
        pipeline.upload("first.txt", "one");
        Instant first = oldest();
        pipeline.pass(Duration.ofMinutes(5));
        pipeline.upload("second.txt", "two");
        assertThat(oldest()).isNotNull().isEqualTo(first);

        pipeline.settle();
        assertThat(oldest()).isNull();

        pipeline.upload("third.txt", "three");
        assertThat(oldest()).isAfterOrEqualTo(first.plus(Duration.ofMinutes(5)));
    }

    private static final int WINDOW = Scheduler.window(Priority.BULK);

    @Test
    void aSingleUploadDoesNotWaitBehindABacklog() {
        backlog(SCOPE);
        assertThat(pipeline.running).hasSize(WINDOW);
        pipeline.upload("urgent.txt", "now");

        assertThat(pipeline.running.getLast().task().path()).isEqualTo("urgent.txt");
        assertThat(pipeline.running.getLast().priority()).isEqualTo(Priority.SINGLE);
        assertThat(pipeline.all(CatalogEntry.Backlog.class).getFirst().files()).isEqualTo(3 * WINDOW + 1);
    }

    @Test
    void tenantsTakeTurns() {
        backlog(SCOPE);
        backlog(new Scope("other", "default"));
        for (int done = 0; done < WINDOW; done++) {
            pipeline.workOne();
        }

        assertThat(pipeline.running.stream()
                        .collect(
                                Collectors.groupingBy(running -> running.scope().tenant(), Collectors.counting())))
                .isEqualTo(Map.of("default", WINDOW / 2L, "other", WINDOW / 2L));
    }

    @Test
    void aDeferredTaskComesBackInTheSlowLaneOnce() {
        pipeline.upload("huge.pdf", "one");
        Job.Task task = pipeline.running.removeFirst().task();
        Outcome deferred = new Outcome.Deferred(task.documentId(), task.version());
        pipeline.report(deferred);
        pipeline.report(deferred);

        assertThat(pipeline.running)
                .extracting(TestingPipeline.Running::priority)
                .containsExactly(Priority.SLOW);
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("huge.pdf=one");
    }

    private void backlog(Scope scope) {
        pipeline.upload(
                scope,
                IntStream.range(0, 3 * WINDOW)
                        .mapToObj(n -> pipeline.item(scope, n + ".txt", null, "text"))
                        .toList(),
                false,
                false);
    }

    private Instant oldest() {
        return pipeline.all(CatalogEntry.Backlog.class).getFirst().oldest();
    }
}
