package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry.State;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdentityTest extends LedgerTestBase {
    @Test
    void aDocumentIsSearchableBeforeItIsProcessedAndItsBytesAreReleased() {
        String track = pipeline.upload("a.txt", "one");
        assertThat(pipeline.document("a.txt").state()).isEqualTo(State.PARSING);
        pipeline.work();
        assertThat(counts(track)).isEqualTo("1 0 0 0 0 open");
        pipeline.index(false);
        assertThat(counts(track)).isEqualTo("1 1 0 0 0 open");
        pipeline.index(true);
        assertThat(counts(track)).isEqualTo("1 1 1 0 0");
        assertThat(pipeline.blobs.keySet())
                .containsExactly(
                        pipeline.document("a.txt").live().content().chunks().id());
    }

    @Test
    void theSameNameAndBytesRepeatNoWork() {
        String first = pipeline.upload("a.txt", "one");
        String whileInFlight = pipeline.upload("a.txt", "one");
        pipeline.settle();
        String afterwards = pipeline.upload("a.txt", "one");

        assertThat(pipeline.tasksReleased).isEqualTo(1);
        assertThat(pipeline.answers()).containsExactly("a.txt=one");
        assertThat(Stream.of(first, whileInFlight, afterwards).map(this::counts))
                .containsOnly("1 1 1 0 0");
    }

    @Test
    void aFailureOrReparseRepeatsTheWork() {
        pipeline.upload("bad.pdf", "corrupt");
        pipeline.upload("a.txt", "one");
        pipeline.settle();
        pipeline.upload("bad.pdf", "corrupt");
        pipeline.upload(SCOPE, List.of(pipeline.item(SCOPE, "a.txt", null, "one")), false, true);

        assertThat(pipeline.running).hasSize(2);
        assertThat(pipeline.answers()).containsExactly("a.txt=one");
    }

    @Test
    void theSameNameWithOtherBytesIsKeptBesideItWithAWarning() {
        pipeline.upload("a.txt", "one");
        String second = pipeline.upload("a.txt", "two");
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("a.txt=one", "a.txt=two");
        assertThat(pipeline.notices(second)).containsExactly("WARNING a.txt SAME_NAME");
    }

    @Test
    void replaceRemovesTheNamesakesOnlyOnceTheNewOneIsSearchable() {
        pipeline.upload("a.txt", "one");
        pipeline.upload("a.txt", "two");
        pipeline.upload("a.txt", "kept-by-its-id", "three");
        pipeline.settle();
        pipeline.upload(SCOPE, List.of(pipeline.item(SCOPE, "a.txt", null, "new")), true, false);
        pipeline.work();
        assertThat(pipeline.answers()).hasSize(4);

        pipeline.index(false);
        assertThat(pipeline.answers()).containsExactly("a.txt=new", "a.txt=three");
    }

    @Test
    void aFailedReplaceLeavesTheOldOneStale() {
        pipeline.upload("a.txt", "one");
        pipeline.settle();
        pipeline.upload(SCOPE, List.of(pipeline.item(SCOPE, "a.txt", null, "corrupt")), true, false);
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("a.txt=one");
        assertThat(pipeline.document("a.txt").stale()).isTrue();
    }

    @Test
    void theOldVersionOfAnExternalIdAnswersUntilTheNewOneIsRead() {
        pipeline.upload("a.txt", "id", "one");
        pipeline.settle();
        pipeline.upload("b.txt", "id", "corrupt");
        assertThat(pipeline.answers()).containsExactly("a.txt=one");
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("a.txt=one");
        assertThat(pipeline.document("a.txt").stale()).isTrue();

        pipeline.upload("c.txt", "id", "three");
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("c.txt=three");
        assertThat(pipeline.document("c.txt").stale()).isFalse();
        assertThat(pipeline.blobs).hasSize(1);
    }

    @Test
    void theLaterVersionWinsWhicheverIsParsedFirst() {
        String first = pipeline.upload("a.txt", "id", "one");
        pipeline.upload("a.txt", "id", "two");
        Collections.reverse(pipeline.running);
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("a.txt=two");
        assertThat(pipeline.notices(first)).containsExactly("SKIPPED a.txt SUPERSEDED");
        assertThat(pipeline.blobs).hasSize(1);
    }

    @Test
    void tenantsWithTheSameExternalIdHaveTheirOwnDocuments() {
        Scope other = new Scope("other", "default");
        pipeline.upload("s.txt", "id", "ours");
        pipeline.upload(other, List.of(pipeline.item(other, "s.txt", "id", "theirs")), false, false);
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("s.txt=ours", "s.txt=theirs");
        String theirs = pipeline.documents().getLast().id();
        assertThat(pipeline.delete(theirs).found()).isFalse();
    }
}
