package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeepingTest extends LedgerTestBase {
    @Test
    void aRetryRunsWhatFailedOrHasWarningsFromTheKeptBytes() {
        pipeline.upload("p.zip", "zip:good=one,bad=corrupt,partial=scan");
        pipeline.upload("big.zip", "bomb");
        pipeline.settle();
        String track = pipeline.retry();

        assertThat(pipeline.running)
                .extracting(running -> running.task().path())
                .containsExactlyInAnyOrder("p.zip/bad", "p.zip/partial", "big.zip");
        assertThat(pipeline.running)
                .allMatch(running ->
                        pipeline.blobs.containsKey(running.task().blob().id()));
        pipeline.settle();
        assertThat(counts(track)).isEqualTo("2 1 1 1 0");
    }

    @Test
    void aReplaceThatFailedIsCarriedOutWhenItsRetrySucceeds() {
        pipeline.upload("a.pdf", "old");
        pipeline.settle();
        pipeline.upload(SCOPE, List.of(pipeline.item(SCOPE, "a.pdf", null, "new")), true, false);
        Job.Task task = pipeline.running.removeFirst().task();
        pipeline.report(
                new Outcome.Failed(task.documentId(), task.version(), new Problem(ErrorCode.NO_TEXT, "A scan.")));
        pipeline.retry();
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("a.pdf=new");
    }

    @Test
    void keptBytesAndTracksAreLetGoInTime() {
        pipeline.upload("bad.pdf", "corrupt");
        pipeline.settle();
        pipeline.pass(Duration.ofDays(6));
        assertThat(pipeline.blobs).hasSize(1);
        pipeline.pass(Duration.ofDays(1));
        assertThat(pipeline.blobs).isEmpty();
        assertThat(pipeline.all(CatalogEntry.Track.class)).hasSize(1);

        pipeline.pass(Duration.ofDays(23));
        assertThat(pipeline.all(CatalogEntry.Track.class)).isEmpty();
        assertThat(pipeline.all(CatalogEntry.Notices.class)).isEmpty();
        assertThat(pipeline.documents()).hasSize(1);
    }

    @Test
    void theSweepErasesOnlySegmentsThatNothingPointsTo() {
        BlobRef orphan = pipeline.blob(BlobRef.Kind.FILE, "half sent");
        Command.Item delayed = pipeline.item(SCOPE, "late.txt", null, "late");
        pipeline.send(new Command.Sighted(
                SCOPE, List.of(orphan.segment(SCOPE, 0), delayed.blob().segment(SCOPE, 0))));
        pipeline.upload(SCOPE, List.of(delayed), false, false);
        pipeline.pass(Duration.ofMinutes(1));
        pipeline.pass(Duration.ofHours(1));

        assertThat(pipeline.blobs.keySet()).containsExactly(delayed.blob().id());
    }

    @Test
    void theSweepWaitsForTasksThatWereOutBeforeIt() {
        pipeline.upload("long.txt", "takes hours");
        BlobRef orphan = pipeline.blob(BlobRef.Kind.CHUNKS, "from an attempt that was killed");
        pipeline.send(new Command.Sighted(SCOPE, List.of(orphan.segment(SCOPE, 0))));
        pipeline.upload("later.txt", "takes days");
        pipeline.pass(Duration.ofHours(2));
        pipeline.pass(Duration.ofHours(2));
        assertThat(pipeline.blobs).containsKey(orphan.id());

        pipeline.workOne();
        pipeline.pass(Duration.ofMinutes(1));
        pipeline.pass(Duration.ofHours(1));
        assertThat(pipeline.running).hasSize(1);
        assertThat(pipeline.blobs).doesNotContainKey(orphan.id());
    }
}
