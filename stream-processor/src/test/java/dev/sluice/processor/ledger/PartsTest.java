package dev.sluice.processor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Volume;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/// Scans and imports, which come in parts and can be cut off between them.
class PartsTest extends LedgerTestBase {
    private static final Scope SCOPE = TestingPipeline.SCOPE;
    private static final Duration SILENCE = Tracks.PART_PATIENCE.plusSeconds(11);

    @Test
    void aScanThatIsCutOffEndsWithAnErrorAndKeepsWhatArrived() {
        scan(0, false, "a");
        pipeline.settle();
        assertThat(counts("scan")).isEqualTo("1 1 1 0 0 open");

        pipeline.pass(SILENCE);

        assertThat(counts("scan")).isEqualTo("1 1 1 0 0");
        assertThat(pipeline.notices("scan")).containsExactly("ERROR (the rest) PROCESSING_FAILED");
        assertThat(pipeline.answers()).containsExactly("a=a");
    }

    @Test
    void aSlowScanThatKeepsComingHasNoError() {
        for (int part = 0; part < 4; part++) {
            scan(part, part == 3, "file" + part);
            pipeline.pass(Tracks.PART_PATIENCE.dividedBy(2));
        }
        pipeline.settle();
        pipeline.pass(SILENCE);

        assertThat(counts("scan")).isEqualTo("4 4 4 0 0");
        assertThat(pipeline.notices("scan")).isEmpty();
    }

    @Test
    void aPartThatComesAfterTheTrackWasEndedIsStillTaken() {
        scan(0, false, "a");
        pipeline.pass(SILENCE);
        scan(1, false, "b");
        pipeline.settle();
        assertThat(counts("scan")).isEqualTo("2 2 2 0 0 open");

        scan(2, true, "c");
        pipeline.settle();

        assertThat(counts("scan")).isEqualTo("3 3 3 0 0");
    }

    @Test
    void aTrackThatEndsTwiceGivesEachEndAnEventIdOfItsOwn() {
        scan(0, false, "a");
        pipeline.settle();
        pipeline.pass(SILENCE);
        pipeline.show();
        scan(1, true, "b");
        pipeline.settle();
        pipeline.show();

        assertThat(pipeline.events)
                .filteredOn(event -> event.type().endsWith("upload.completed"))
                .extracting(Event::id)
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void anImportThatIsRunAgainAfterABreakAddsTheRestAndKeepsNoSecondCopy() {
        importEntries("first", false, "a");
        pipeline.pass(SILENCE);
        importEntries("second", true, "a", "b");
        pipeline.settle();

        assertThat(pipeline.notices("first")).containsExactly("ERROR (the rest) PROCESSING_FAILED");
        assertThat(counts("second")).isEqualTo("2 2 2 0 0");
        assertThat(pipeline.answers()).containsExactly("p.zip/a=a", "p.zip/b=b");
        assertThat(pipeline.tasksReleased).isZero();
        assertThat(pipeline.blobs).hasSize(2);
        assertThat(pipeline.delete(Ids.upload(SCOPE, "p", "p.zip", "")).documents())
                .isEqualTo(2);
        assertThat(pipeline.blobs).isEmpty();
    }

    @Test
    void anImportedEntryThatTheQuotaHasNoRoomForLeavesItsArchiveLacking() {
        pipeline.allowance = new Volume(1, 100);
        importEntries("import", true, "a", "b");

        assertThat(pipeline.notices("import")).containsExactly("ERROR p.zip/b QUOTA_EXCEEDED");
        assertThat(pipeline.all(CatalogEntry.Archive.class)).singleElement().matches(CatalogEntry.Archive::lacking);
        assertThat(pipeline.blobs).hasSize(1);
    }

    private void scan(int part, boolean last, String name) {
        List<Command.Item> items = List.of(pipeline.item(SCOPE, name, name, name));
        pipeline.send(new Command.Upload(
                SCOPE, Author.OPERATOR, "scan", new Command.Part(part, last, List.of()), items, false, false, null));
    }

    private void importEntries(String track, boolean last, String... names) {
        String upload = Ids.upload(SCOPE, "p", "p.zip", "");
        CatalogEntry.Archive archive = new CatalogEntry.Archive(
                SCOPE, upload, Instant.EPOCH, revision("p.zip"), CatalogEntry.State.PARSED, null, false);
        List<CatalogEntry.Document> entries = new ArrayList<>();
        for (String name : names) {
            CatalogEntry.Revision revision = revision("p.zip/" + name);
            Content content = new Content(pipeline.blob(BlobRef.Kind.CHUNKS, name), 1, 1, "text/plain");
            entries.add(new CatalogEntry.Document(
                    SCOPE,
                    Ids.entry(upload, name, 0),
                    upload,
                    Instant.EPOCH,
                    Instant.EPOCH,
                    revision,
                    CatalogEntry.State.PARSED,
                    null,
                    new CatalogEntry.Live(revision, content, List.of()),
                    false));
        }
        pipeline.send(new Command.Import(
                SCOPE,
                Author.OPERATOR,
                track,
                new Command.Part(0, last, List.of()),
                List.of(archive),
                entries,
                pipeline.allowance));
    }

    private static CatalogEntry.Revision revision(String path) {
        return new CatalogEntry.Revision(0, "", new Label(path, "p", Map.of(), List.of()), 1, Ids.hash(path));
    }
}
