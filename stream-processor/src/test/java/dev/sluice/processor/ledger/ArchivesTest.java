package dev.sluice.processor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchivesTest extends LedgerTestBase {
    @Test
    void anArchiveIsIngestedFileByFile() {
        String track = pipeline.upload("p.zip", "zip:a=one,b=corrupt,c=litter,d=locked,e=binary");
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("p.zip/a=one");
        assertThat(pipeline.documents()).hasSize(3);
        assertThat(counts(track)).isEqualTo("3 1 1 2 2");
        assertThat(pipeline.notices(track))
                .containsExactlyInAnyOrder(
                        "ERROR p.zip/b CORRUPT",
                        "SKIPPED p.zip/c SYSTEM_FILE",
                        "ERROR p.zip/d ENCRYPTED",
                        "SKIPPED p.zip/e UNSUPPORTED_TYPE");
    }

    @Test
    void anArchiveOverABudgetContributesNothing() {
        String track = pipeline.upload("p.zip", "bomb");
        pipeline.settle();

        assertThat(pipeline.documents()).isEmpty();
        assertThat(counts(track)).isEqualTo("0 0 0 0 0");
        assertThat(pipeline.notices(track)).containsExactly("ERROR p.zip UNPACKED_TOO_LARGE");
    }

    @Test
    void aReplacedArchiveLosesTheEntriesItNoLongerHasAndParsesOnlyWhatChanged() {
        pipeline.upload("p.zip", "id", "zip:same=one,changed=two,gone=three");
        pipeline.settle();
        pipeline.tasksReleased = 0;
        String track = pipeline.upload("p.zip", "id", "zip:same=one,changed=2,new=four");
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("p.zip/changed=2", "p.zip/new=four", "p.zip/same=one");
        assertThat(pipeline.tasksReleased).isEqualTo(3);
        assertThat(counts(track)).isEqualTo("3 3 3 0 0");
    }

    @Test
    void aRejectedReplacementLeavesTheOldEntriesStale() {
        pipeline.upload("p.zip", "id", "zip:a=one");
        pipeline.settle();
        pipeline.upload("p.zip", "id", "bomb");
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("p.zip/a=one");
        assertThat(pipeline.document("p.zip/a").stale()).isTrue();
    }

    @Test
    void anUnpackingThatRunsAgainAfterACrashCountsEachEntryOnce() {
        String track = pipeline.upload("p.zip", "zip:a=one,b=litter,c=three");
        Job.Task task = pipeline.running.getFirst().task();
        List<Outcome> cutShort = pipeline.run(task).subList(0, 2);
        pipeline.report(cutShort.toArray(Outcome[]::new));
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("p.zip/a=one", "p.zip/c=three");
        assertThat(counts(track)).isEqualTo("2 2 2 0 1");
    }

    @Test
    void onceAttachmentsHaveSpentTheBudgetTheEntriesNotYetParsedFail() {
        int started = Scheduler.window(Job.Priority.BULK);
        String entries = IntStream.range(0, started + 20)
                .mapToObj(n -> n + "=attachment")
                .collect(Collectors.joining(","));
        String track = pipeline.upload("p.zip", "zip:" + entries);
        pipeline.settle();

        assertThat(pipeline.track(track).processed()).isEqualTo(2);
        assertThat(pipeline.notices(track))
                .hasSize(started + 18)
                .allMatch(notice -> notice.endsWith("UNPACKED_TOO_LARGE"));
    }
}
