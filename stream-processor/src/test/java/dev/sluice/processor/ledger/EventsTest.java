package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Problem;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Letter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EventsTest extends LedgerTestBase {
    private int seen;

    @Test
    void eachEventWaitsUntilReadsShowIt() {
        String track = pipeline.upload("a.txt", "a", "one");
        pipeline.work();
        assertThat(news()).containsExactly("upload.accepted a.txt");
        pipeline.index(false);
        assertThat(news()).containsExactly("document.searchable a.txt");
        pipeline.index(true);
        assertThat(news()).containsExactly("document.processed a.txt");
        pipeline.show();
        assertThat(news()).containsExactly("upload.completed a.txt");

        String id = pipeline.document("a.txt").id();
        assertThat(pipeline.events).allSatisfy(event -> {
            assertThat(event.subject()).isEqualTo(id);
            assertThat(event.data()).containsEntry("track_id", track).containsEntry("external_id", "a");
        });
        pipeline.delete(id);
        assertThat(news()).isEmpty();
        pipeline.show();
        assertThat(news()).containsExactly("document.deleted a.txt");
        assertThat(pipeline.events).extracting(Event::id).doesNotHaveDuplicates();
    }

    @Test
    void anArchiveHasEventsForItsDocumentsAndNoneForWhatIsSkipped() {
        pipeline.upload("z", "z", "zip:a=one,b=corrupt,c=litter,d=binary");
        pipeline.settle();
        pipeline.show();
        assertThat(news())
                .containsExactlyInAnyOrder(
                        "upload.accepted z",
                        "document.searchable z/a",
                        "document.processed z/a",
                        "document.failed z/b CORRUPT",
                        "upload.completed z");

        pipeline.upload("z", "z", "bomb");
        pipeline.settle();
        pipeline.show();
        assertThat(news())
                .containsExactly("upload.accepted z", "upload.rejected z UNPACKED_TOO_LARGE", "upload.completed z");
        assertThat(pipeline.events.getLast().data()).containsEntry("status", "failed");
    }

    @Test
    void aRebuildAndRepeatedReportsEmitNothing() {
        pipeline.upload("z", "zip:a=one,b=corrupt");
        pipeline.settle();
        pipeline.show();
        assertThat(news()).isNotEmpty();

        pipeline.send(new Command.Whole(SCOPE, "rebuild", Command.Whole.Action.REBUILD));
        pipeline.pass(Duration.ofSeconds(1));
        pipeline.index(false);
        pipeline.index(true);
        pipeline.show();
        assertThat(news()).isEmpty();
    }

    @Test
    void aStaleReportDoesNotLetALaterEventOut() {
        pipeline.upload("a", "a", "corrupt");
        pipeline.work();
        CatalogEntry.Document failed = pipeline.document("a");
        pipeline.delete(failed.id());
        pipeline.send(new Command.Shown(SCOPE, Command.Sight.of(failed).stream().toList()));
        assertThat(news()).containsExactly("upload.accepted a", "document.failed a CORRUPT");
    }

    @Test
    void recordsOfTheInboxThatComeAgainChangeNothing() {
        pipeline.send(inbox(file(0, "a", "one"), file(1, "b", "one")));
        pipeline.send(inbox(file(2, "a", "two"), delete(3, "b"), malformed(4, null)));
        pipeline.settle();
        pipeline.show();
        assertThat(news()).contains("document.deleted b", "upload.rejected  EMPTY_FILE");

        // After a crash they are cut into other batches.
        pipeline.send(inbox(file(0, "a", "one")));
        pipeline.send(inbox(file(1, "b", "one"), file(2, "a", "two")));
        pipeline.settle();
        assertThat(pipeline.answers()).containsExactly("a=two");
        pipeline.send(inbox(delete(3, "b"), malformed(4, null), file(5, "c", "three")));
        pipeline.settle();

        assertThat(news()).containsExactly("upload.accepted c", "document.searchable c", "document.processed c");
        assertThat(pipeline.blobs.values()).containsExactlyInAnyOrder("two", "three");
    }

    @Test
    void aRetryOfARestrictedDocumentIsHeardByItsAuthorAndByNoOtherReader() {
        pipeline.groups = List.of("staff");
        pipeline.upload("a", "a", "corrupt");
        pipeline.work();
        pipeline.author = new Author("clerk", Set.of("staff"));
        String track = pipeline.retry();
        pipeline.work();
        pipeline.show();

        assertThat(pipeline.events)
                .filteredOn(event -> event.subject().equals(track))
                .hasSize(2)
                .allMatch(event -> event.isVisibleTo(pipeline.author))
                .noneMatch(event -> event.isVisibleTo(new Author("guest", Set.of())));
    }

    @Test
    void aMalformedRecordWithNoGroupsHasThoseOfTheDocumentThatItNames() {
        pipeline.groups = List.of("staff");
        pipeline.upload("a", "a", "one");

        pipeline.send(inbox(malformed(0, "a"), malformed(1, "b")));

        assertThat(pipeline.events)
                .filteredOn(event -> event.type().endsWith("upload.rejected"))
                .map(Event::groups)
                .containsExactly(List.of("staff"), List.of());
    }

    @Test
    void anInboxThatWasMadeAnewIsReadFromItsStart() {
        pipeline.send(inbox(file(7, "a", "one")));
        pipeline.send(inbox(new Letter.Delete(new Letter.Place(0, 2_000), Ids.upload(SCOPE, "a", "", ""))));
        assertThat(pipeline.documents()).isEmpty();
    }

    private static Command inbox(Letter... letters) {
        return new Command.Inbox(SCOPE, 0, List.of(letters), null, null);
    }

    private Letter file(long offset, String key, String bytes) {
        return new Letter.File(place(offset), Ids.random(4), pipeline.item(SCOPE, key, key, bytes));
    }

    private static Letter delete(long offset, String key) {
        return new Letter.Delete(place(offset), Ids.upload(SCOPE, key, "", ""));
    }

    private static Letter malformed(long offset, String key) {
        return new Letter.Malformed(
                place(offset), new Label("", key, Map.of(), List.of()), new Problem(ErrorCode.EMPTY_FILE, "Empty."));
    }

    private static Letter.Place place(long offset) {
        return new Letter.Place(offset, 1_000);
    }

    /// The events since the last call, as `type path code`.
    private List<String> news() {
        List<String> news = pipeline.events.subList(seen, pipeline.events.size()).stream()
                .map(event -> "%s %s %s"
                        .formatted(
                                event.type().replace("dev.sluice.", ""),
                                event.data().getOrDefault("file_path", ""),
                                event.data().getOrDefault("error_code", ""))
                        .strip())
                .toList();
        seen = pipeline.events.size();
        return news;
    }
}
