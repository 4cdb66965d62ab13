package dev.sluice.processor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.Receipt;
import dev.sluice.core.records.Outcome;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RemovalsTest extends LedgerTestBase {
    @Test
    void aDocumentDeletedInFlightNeverAppearsAndCanBeUploadedAgain() {
        String track = pipeline.upload("a.txt", "one");
        assertThat(pipeline.delete(pipeline.document("a.txt").id()).found()).isTrue();
        pipeline.settle();

        assertThat(pipeline.documents()).isEmpty();
        assertThat(pipeline.blobs).isEmpty();
        assertThat(counts(track)).isEqualTo("0 0 0 0 1");

        pipeline.upload("a.txt", "one");
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("a.txt=one");
    }

    @Test
    void deletingOneOfTwoCopiesLeavesTheOther() {
        pipeline.upload("a.txt", "one");
        pipeline.upload("b.txt", "one");
        pipeline.settle();
        Receipt receipt = pipeline.delete(pipeline.document("a.txt").id());

        assertThat(receipt.chunks()).isEqualTo(1);
        assertThat(pipeline.answers()).containsExactly("b.txt=one");
    }

    @Test
    void anEntryDeletedWhileItsArchiveIsUnpackedAgainStaysDeleted() {
        pipeline.upload("p.zip", "id", "zip:a=one,b=two");
        pipeline.settle();
        pipeline.upload("p.zip", "id", "zip:a=1,b=2");
        pipeline.delete(pipeline.document("p.zip/a").id());
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("p.zip/b=2");

        pipeline.upload("p.zip", "id", "zip:a=1,b=2");
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("p.zip/a=1", "p.zip/b=2");
    }

    @Test
    void cancellingAnUploadRemovesEntriesThatAreNotYetUnpacked() {
        String track = pipeline.upload("p.zip", "zip:a=one,b=two");
        List<Outcome> outcomes = pipeline.run(pipeline.running.removeFirst().task());
        pipeline.report(outcomes.getFirst());
        pipeline.cancel(track);
        pipeline.report(outcomes.get(1), outcomes.get(2));
        pipeline.settle();

        assertThat(pipeline.documents()).isEmpty();
        assertThat(pipeline.blobs).isEmpty();
        assertThat(pipeline.track(track).finished()).isTrue();
    }

    @Test
    void cancellingARepeatOrAPendingReplacementKeepsWhatWasThere() {
        pipeline.upload("a.txt", "id", "one");
        pipeline.upload("p.zip", "zip:b=two");
        pipeline.settle();
        String repeat = pipeline.upload("p.zip", "zip:b=two");
        pipeline.settle();
        pipeline.cancel(repeat);
        pipeline.cancel(pipeline.upload("a.txt", "id", "other"));
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("a.txt=one", "p.zip/b=two");
        assertThat(pipeline.document("a.txt").state()).isEqualTo(CatalogEntry.State.PARSED);
    }

    @Test
    void anArchiveOfSeveralPagesOfEntriesIsDeletedWhole() {
        String track = pipeline.upload(
                "p.zip",
                IntStream.range(0, 1_100).mapToObj(n -> n + "=text").collect(Collectors.joining(",", "zip:", "")));
        pipeline.workOne();

        assertThat(pipeline.cancel(track).documents()).isEqualTo(1_100);
        assertThat(pipeline.documents()).isEmpty();
        assertThat(pipeline.blobs).isEmpty();
    }

    @Test
    void aDeleteOfNothingSaysSo() {
        assertThat(pipeline.delete("doc-none").found()).isFalse();
        assertThat(pipeline.cancel("track-none").found()).isFalse();
    }
}
