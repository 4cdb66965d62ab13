package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.records.Author;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Volume;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PermissionsTest extends LedgerTestBase {
    private static final Author OUTSIDER = new Author("outsider", Set.of("sales"));

    @Test
    void aWriterOutsideADocumentsGroupsCannotDeleteReplaceOrRetryIt() {
        pipeline.groups = List.of("board");
        String track = pipeline.upload("pay.txt", "secret");
        pipeline.upload("plan.txt", "plan", "scan");
        pipeline.settle();
        pipeline.groups = List.of();
        pipeline.author = OUTSIDER;

        assertThat(pipeline.delete(pipeline.document("pay.txt").id()).found()).isFalse();
        assertThat(pipeline.cancel(track).found()).isFalse();
        assertThat(pipeline.track(track).isVisibleTo(OUTSIDER)).isFalse();
        assertThat(counts(pipeline.retry())).isEqualTo("0 0 0 0 0");
        assertThat(pipeline.notices(pipeline.upload("mine.txt", "plan", "mine")))
                .containsExactly("ERROR mine.txt FORBIDDEN");
        assertThat(pipeline.notices(pipeline.upload("pay.txt", "first"))).isEmpty();
        pipeline.upload(SCOPE, List.of(pipeline.item(SCOPE, "pay.txt", null, "second")), true, false);
        pipeline.settle();

        assertThat(pipeline.answers()).containsExactly("pay.txt=second", "pay.txt=secret", "plan.txt=scan");
    }

    @Test
    void anUploaderOutsideTheGroupsCanStillReplaceAndDeleteWhatItSent() {
        pipeline.author = OUTSIDER;
        pipeline.groups = List.of("board");
        pipeline.upload("p.zip", "p", "zip:a=one");
        String track = pipeline.upload("p.zip", "p", "zip:a=two");
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("p.zip/a=two");

        assertThat(pipeline.cancel(track).documents()).isEqualTo(1);
    }

    @Test
    void aQuotaHoldsForAnArchivesEntriesAndStillLetsADocumentBeReplaced() {
        pipeline.allowance = new Volume(3, 1_000);
        pipeline.upload("a.txt", "a", "one");
        String archive = pipeline.upload("p.zip", "zip:b=two,c=three,d=four");
        pipeline.settle();
        assertThat(pipeline.notices(archive)).containsExactly("ERROR p.zip/d QUOTA_EXCEEDED");

        assertThat(pipeline.notices(pipeline.upload("e.txt", "five"))).containsExactly("ERROR e.txt QUOTA_EXCEEDED");
        assertThat(pipeline.notices(pipeline.upload("a.txt", "a", "x".repeat(993))))
                .containsExactly("ERROR a.txt QUOTA_EXCEEDED");
        pipeline.upload("a.txt", "a", "x".repeat(992));
        pipeline.settle();
        assertThat(pipeline.all(CatalogEntry.Usage.class).getFirst().volume()).isEqualTo(new Volume(3, 1_000));
        assertThat(pipeline.blobs).hasSize(3);
    }
}
