package dev.sluice.store;

import static dev.sluice.store.Samples.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Label;
import dev.sluice.store.text.Analysis;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What every store must do. An implementation's test extends this.
public abstract class StoreContract {
    private static final Scope SCOPE = Scope.DEFAULT;
    private static final View ALL = View.whole(SCOPE);
    private static final float[] EAST = {1, 0, 0};
    private static final float[] NORTH = {0, 1, 0};
    protected static final Checkpoint CHECKPOINT = new Checkpoint("log", Map.of(0, 7L), "model", Instant.EPOCH);

    protected static final Share SHARE = Share.all(1);

    protected Store store;

    /// Opens the same data each time that one test calls it.
    protected abstract Store open();

    @BeforeEach
    void openStore() {
        store = open();
        store.projection().resume(SHARE);
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void aDocumentIsSearchableBeforeItHasVectors() {
        add("a", 1, "red apples", "green pears");

        assertThat(found("pear")).containsExactly("green pears");
        assertThat(store.document(ALL, "a").orElseThrow().status()).isEqualTo(Status.PROCESSING);

        embedAll(EAST);

        assertThat(store.document(ALL, "a").orElseThrow().status()).isEqualTo(Status.PROCESSED);
        assertThat(found(ALL, Filter.NONE, "fruit", EAST)).hasSize(2);
        assertThat(store.vectors().vectorCount()).isEqualTo(2);
    }

    @Test
    void everyCandidateIsMeasuredByKeywordsAndByVector() {
        add("a", 1, "apples apples");
        embedAll(NORTH);
        add("b", 2, "apples and many other things");
        embedAll(EAST);

        Candidates candidates = store.candidates(ALL, Filter.NONE, Analysis.keywords("apples"), EAST, 1);

        assertThat(candidates.chunks())
                .extracting(chunk -> chunk.similarity().orElseThrow())
                .containsExactlyInAnyOrder(0.0, 1.0);
        assertThat(candidates.chunks()).allMatch(chunk -> chunk.matches().getFirst() > 0);
    }

    @Test
    void aVisitShowsArchivesAndThenDocumentsByExternalIdAndGroup() {
        String far = "é".repeat(1000);
        Map<String, Label> labels = Map.of(
                "plain", PLAIN,
                "near", new Label("a", "docs*:a", Map.of(), List.of()),
                "far", new Label("b", "docs*:" + far, Map.of(), List.of()),
                "other", new Label("c", "docs2:c", Map.of(), List.of()),
                "secret", new Label("d", "docs*:d", Map.of(), List.of("board")));
        labels.forEach((id, label) -> {
            CatalogEntry.Document queued =
                    Samples.in(CatalogEntry.State.QUEUED, null, Samples.parsed(SCOPE, id, 1, label, 1));
            store.projection().put(queued);
            store.projection()
                    .put(new CatalogEntry.Archive(
                            SCOPE,
                            "zip-" + id,
                            Instant.EPOCH,
                            queued.latest(),
                            CatalogEntry.State.PARSED,
                            null,
                            false));
        });
        store.projection().put(new CatalogEntry.RemovedArchive(SCOPE, "zip-near"));
        store.projection().refresh();
        BiFunction<View, String, List<String>> visited = (view, prefix) -> {
            List<String> ids = new ArrayList<>();
            store.visit(
                    view,
                    prefix,
                    archive -> ids.add(archive.id()),
                    stored -> ids.add(stored.document().id()));
            return ids;
        };

        assertThat(visited.apply(ALL, "")).hasSize(9).contains("plain", "zip-plain");
        assertThat(visited.apply(ALL, "docs*:" + far)).containsExactly("zip-far", "far");
        assertThat(visited.apply(new View(SCOPE, Set.of()), "docs*:"))
                .containsExactlyInAnyOrder("zip-far", "far", "near");
        assertThat(visited.apply(View.whole(new Scope("default", "next")), "")).isEmpty();
    }

    @Test
    void aReplacementInSlicesShowsAllAtOnce() {
        add("a", 1, "old text");
        embedAll(EAST);
        CatalogEntry.Document next = Samples.parsed(SCOPE, "a", 2, PLAIN, 3);
        Projection.Load load = store.projection().load(next);
        for (int i = 0; i < 3; i++) {
            load.add(Samples.chunks(i, List.of("new text " + i)));
            store.projection().refresh();
            assertThat(found("text")).containsExactly("old text");
        }

        load.publish(next);
        store.projection().refresh();

        assertThat(found(ALL, Filter.NONE, "text", EAST))
                .containsExactlyInAnyOrder("new text 0", "new text 1", "new text 2");
        assertThat(store.chunks(ALL, "a", 1, 5).items())
                .extracting(Chunk::text)
                .containsExactly("new text 1", "new text 2");
        assertThat(store.vectors().vectorCount()).isZero();
    }

    @Test
    void aRestartKeepsWhatWasCommittedAndNoHalfLoadedVersion() {
        assertThat(store.projection().checkpoint()).isEmpty();
        add("a", 1, "kept text");
        Projection.Load load = store.projection().load(Samples.parsed(SCOPE, "a", 2, PLAIN, 3));
        load.add(Samples.chunks(0, List.of("half text")));
        load.add(Samples.chunks(1, List.of("half text")));
        store.projection().commit(CHECKPOINT);
        addUnrefreshed("b", 3, "lost text");

        store.close();
        store = open();
        store.projection().resume(SHARE);

        assertThat(found("text")).containsExactly("kept text");
        assertThat(store.projection().checkpoint()).contains(CHECKPOINT);
    }

    @Test
    void resumingDropsWhatWasNotShownAndWritingGoesOn() {
        add("a", 1, "kept text");
        store.projection().commit(CHECKPOINT);
        addUnrefreshed("b", 2, "lost text");

        store.projection().resume(SHARE);
        add("c", 3, "later text");

        assertThat(found("text")).containsExactlyInAnyOrder("kept text", "later text");
    }

    @Test
    void progressAndTheVersionShowWithTheRefresh() {
        long version = store.version();
        store.projection().advance(new Progress(Map.of(0, 5L), true));
        assertThat(store.isBuilt()).isFalse();

        add("a", 1, "some text");

        assertThat(store.isBuilt()).isTrue();
        assertThat(store.projection().shown().positions()).containsEntry(0, 5L);
        assertThat(store.version()).isNotEqualTo(version).isEqualTo(store.version());
    }

    @Test
    void aRemovedDocumentLeavesNothingAndTakesNoLateVector() {
        add("a", 1, "some text");
        Edition edition = store.vectors().unembedded(Vectors.Order.NEWEST, 1).getFirst();
        Vectors.Gap gap = store.vectors().gaps(edition, 0, 1).getFirst();

        store.projection().put(new CatalogEntry.Removed(SCOPE, "a", 2));
        store.vectors().fill(edition, List.of(gap.filledWith(EAST)));
        assertThat(store.vectors().markEmbedded(edition)).isEmpty();
        store.projection().refresh();

        assertThat(store.document(ALL, "a")).isEmpty();
        assertThat(store.candidates(ALL, Filter.NONE, Analysis.keywords("text"), EAST, 5)
                        .chunks())
                .isEmpty();
    }

    @Test
    void aNewRecordKeepsItsChunksAndVectorsOnlyWhileTheyAreLive() {
        CatalogEntry.Document document = add("a", 1, "some text");
        embedAll(EAST);

        store.projection().put(Samples.in(CatalogEntry.State.FAILED, document.live(), document));
        store.projection().refresh();
        assertThat(store.document(ALL, "a").orElseThrow())
                .matches(held -> held.embedded() && held.status() == Status.FAILED);
        assertThat(found("text")).hasSize(1);

        store.projection().put(Samples.in(CatalogEntry.State.QUEUED, null, document));
        store.projection().refresh();
        assertThat(store.candidates(ALL, Filter.NONE, Analysis.keywords("text"), EAST, 5)
                        .chunks())
                .isEmpty();
    }

    @Test
    void aVectorIsKnownFromTheReplacedVersionAndFromTheSameKnowledgeBaseOnly() {
        add("a", 1, "same text");
        embedAll(NORTH);
        add("b", 2, "same text", "other text");
        add(Samples.parsed(new Scope("other", "default"), "c", 3, PLAIN, 1), "same text");
        assertThat(knownVectors()).containsExactly(true, false, false);

        add("a", 4, "new text", "same text");

        assertThat(knownVectors()).containsExactly(false, false, false, false, true);
    }

    @Test
    void noReadCrossesAScopeOrAGroup() {
        add(Samples.parsed(SCOPE, "open", 1, PLAIN, 1), "open text");
        add(Samples.parsed(SCOPE, "hr", 2, new Label("b", null, Map.of(), List.of("hr", "board")), 1), "secret text");
        add(Samples.parsed(new Scope("other", "default"), "open", 3, PLAIN, 1), "foreign text");
        embedAll(EAST);
        View outsider = new View(SCOPE, Set.of("sales"));
        List<ChunkKey> keys = keys(ALL, Filter.NONE, "text", EAST);

        assertThat(found(new View(SCOPE, Set.of("hr")), Filter.NONE, "text", EAST))
                .containsExactlyInAnyOrder("open text", "secret text");
        assertThat(keys).hasSize(2);
        assertThat(keys(outsider, Filter.NONE, "text", EAST)).hasSize(1);
        assertThat(store.passages(outsider, keys))
                .extracting(passage -> passage.chunk().text())
                .containsExactly("open text");
        assertThat(store.passages(View.whole(new Scope("other", "default")), keys))
                .isEmpty();
        assertThat(store.document(outsider, "hr")).isEmpty();
        assertThat(store.chunks(outsider, "hr", 0, 5).items()).isEmpty();
        assertThat(store.statusCounts(outsider))
                .containsEntry(Status.PROCESSED, 1L)
                .hasSize(Status.values().length);
        assertThat(store.documents(outsider, page(DocumentQuery.Order.ID, false, 0, 5))
                        .total())
                .isEqualTo(1);
    }

    @Test
    void theCensusCountsStagesAndReasonsAmongWhatTheCallerSees() {
        add("done", 1, "text");
        embedAll(EAST);
        add("searchable", 2, "more text");
        fail("locked", PLAIN, ErrorCode.ENCRYPTED);
        fail("torn", PLAIN, ErrorCode.CORRUPT);
        fail("secret", new Label("s", null, Map.of(), List.of("hr")), ErrorCode.CORRUPT);

        assertThat(store.census(ALL).stages())
                .containsAllEntriesOf(
                        Map.of(Stage.QUEUED, 0L, Stage.EMBEDDING, 1L, Stage.PROCESSED, 1L, Stage.FAILED, 3L))
                .hasSize(Stage.values().length);
        assertThat(store.census(ALL).failures()).isEqualTo(Map.of(ErrorCode.ENCRYPTED, 1L, ErrorCode.CORRUPT, 2L));
        assertThat(store.census(new View(SCOPE, Set.of())).failures()).containsEntry(ErrorCode.CORRUPT, 1L);
        assertThat(matching(null, ErrorCode.CORRUPT)).containsExactly("secret", "torn");
    }

    @Test
    void partOfAPathFindsItsDocumentsInAnyCaseAndIsNoPattern() {
        fail("a", new Label("Reports/CAFE\u0301 2024.pdf", null, Map.of(), List.of()), ErrorCode.CORRUPT);
        fail("b", new Label("x.zip/a*b?\\c.txt", null, Map.of(), List.of()), ErrorCode.CORRUPT);

        assertThat(matching("s/café 20", null)).containsExactly("a");
        assertThat(matching("*", null)).containsExactly("b");
        assertThat(matching("b?\\c", null)).containsExactly("b");
        assertThat(matching("a".repeat(DocumentQuery.MAX_PATH_PART), null)).isEmpty();
    }

    @Test
    void tracksWhoseErrorsLeftNoDocumentAreListedNewestFirst() {
        for (int errors = 1; errors <= 4; errors++) {
            Instant time = Instant.ofEpochSecond(errors);
            store.projection()
                    .put(new CatalogEntry.Track(
                            SCOPE, "t" + errors, "", List.of(), time, time, 1, 0, 0, 1, 0, errors, 0, 1));
        }
        store.projection().refresh();

        assertThat(store.tracksWithRejections(SCOPE, 9))
                .extracting(CatalogEntry.Track::id)
                .containsExactly("t4", "t3", "t2");
        assertThat(store.tracksWithRejections(SCOPE, 1))
                .extracting(CatalogEntry.Track::id)
                .containsExactly("t4");
        assertThat(store.tracksWithRejections(new Scope("other", "default"), 9)).isEmpty();
    }

    @Test
    void filtersNarrowKeywordsAndVectorsAlike() {
        String deep = "é".repeat(40_000);
        add(
                Samples.parsed(SCOPE, "a", 1, new Label("x.zip/a*", null, Map.of("year", 2024), List.of()), 1),
                "first text");
        add(Samples.parsed(SCOPE, "b", 2, new Label(deep, null, Map.of("year", "2025"), List.of()), 1), "second text");
        embedAll(EAST);

        assertThat(found(ALL, new Filter(Set.of("b"), null, Map.of()), "text", EAST))
                .containsExactly("second text");
        assertThat(found(ALL, new Filter(Set.of(), null, Map.of()), "text", EAST))
                .isEmpty();
        assertThat(found(ALL, new Filter(null, "x.zip/", Map.of()), "text", EAST))
                .containsExactly("first text");
        assertThat(found(ALL, new Filter(null, "*", Map.of()), "text", EAST)).isEmpty();
        assertThat(found(ALL, new Filter(null, deep.substring(0, Filter.MAX_PREFIX_CHARS), Map.of()), "text", EAST))
                .containsExactly("second text");
        assertThat(found(ALL, new Filter(null, null, Map.of("year", 2025.0)), "text", EAST))
                .containsExactly("second text");
        assertThat(found(ALL, new Filter(Set.of("b"), null, Map.of("year", "2024")), "text", EAST))
                .isEmpty();
    }

    @Test
    void aHugeQuestionFullOfQuerySyntaxFindsItsRarestWord() {
        String words = IntStream.range(0, 8000).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        add("a", 1, words, words, "a zebra");

        assertThat(found("title:(" + words + " AND \"*?~^\\ zebra")).contains("a zebra");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void pagesInEveryOrderAddUpToTheSortedList(int seed) {
        Random random = new Random(seed);
        List<CatalogEntry.Document> all = new ArrayList<>();
        for (int i = 0; i < 23; i++) {
            Label label = new Label("path" + random.nextInt(5), null, Map.of(), List.of());
            all.add(add(Samples.parsed(SCOPE, "d" + random.nextLong(), random.nextInt(5), label, 1), "text"));
        }
        for (DocumentQuery.Order order : DocumentQuery.Order.values()) {
            Comparator<CatalogEntry.Document> by = Comparator.comparing(document -> switch (order) {
                case CREATED_AT, UPDATED_AT -> document.createdAt().toString();
                case ID -> "";
                case FILE_PATH -> document.shown().label().path();
            });
            all.sort(by.thenComparing(CatalogEntry.Document::id));
            for (boolean descending : List.of(false, true)) {
                assertThat(IntStream.range(0, 6)
                                .mapToObj(page -> store.documents(ALL, page(order, descending, 5 * page, 5)))
                                .flatMap(page -> page.items().stream().map(StoredDocument::document)))
                        .containsExactlyElementsOf(descending ? all.reversed() : all);
            }
        }
    }

    @Test
    void documentsAreFoundByStatusTrackAndUpload() {
        add("a", 1, "text");
        store.projection().put(Samples.in(CatalogEntry.State.QUEUED, null, Samples.parsed(SCOPE, "b", 5, PLAIN, 1)));
        store.projection().refresh();

        assertThat(ids(Set.of(Status.PENDING, Status.FAILED), null)).containsExactly("b");
        assertThat(ids(Set.of(), "track-1")).containsExactly("a");
        assertThat(store.countOlder(SCOPE, List.of("upload-a", "upload-b"), 5)).isEqualTo(1);
        assertThat(store.countOlder(SCOPE, List.of("upload-b"), 6)).isEqualTo(1);
    }

    @Test
    void otherRecordsAreKeptByKeyUntilForgotten() {
        CatalogEntry.Track track = new CatalogEntry.Track(
                SCOPE, "t", "operator", List.of(), Instant.EPOCH, Instant.EPOCH, 1, 0, 0, 0, 0, 0, 0, 1);
        CatalogEntry.Notices notices = new CatalogEntry.Notices(SCOPE, "t", 0, List.of());
        CatalogEntry.Receipt receipt = new CatalogEntry.Receipt(SCOPE, "r", true, 1, List.of(), 1, 1);
        CatalogEntry.Backlog backlog = new CatalogEntry.Backlog(0, 2, 2);
        Stream.of(track, notices, receipt, new CatalogEntry.Backlog(0, 1, 1), backlog)
                .forEach(store.projection()::put);
        store.projection().refresh();

        assertThat(store.track(SCOPE, "t")).contains(track);
        assertThat(store.track(SCOPE, "t#0")).isEmpty();
        assertThat(store.receipt(SCOPE, "r")).contains(receipt);
        assertThat(store.backlog()).containsExactly(backlog);

        store.projection().forget(track.key());
        store.projection().refresh();
        assertThat(store.track(SCOPE, "t")).isEmpty();
        assertThat(store.notices(SCOPE, "t", 0)).contains(notices);
    }

    protected CatalogEntry.Document add(String id, long version, String... texts) {
        return add(Samples.parsed(SCOPE, id, version, PLAIN, texts.length), texts);
    }

    private void addUnrefreshed(String id, long version, String text) {
        Samples.load(store, Samples.parsed(SCOPE, id, version, PLAIN, 1), text);
    }

    private CatalogEntry.Document add(CatalogEntry.Document document, String... texts) {
        Samples.load(store, document, texts);
        store.projection().refresh();
        return document;
    }

    private void fail(String id, Label label, ErrorCode code) {
        CatalogEntry.Revision revision = new CatalogEntry.Revision(9, "track", label, 1, "");
        store.projection()
                .put(new CatalogEntry.Document(
                        SCOPE,
                        id,
                        id,
                        Instant.EPOCH,
                        Instant.EPOCH,
                        revision,
                        CatalogEntry.State.FAILED,
                        new Problem(code, "Why."),
                        null,
                        false));
        store.projection().refresh();
    }

    private List<String> matching(String pathPart, ErrorCode failure) {
        DocumentQuery query =
                new DocumentQuery(Set.of(), null, pathPart, failure, DocumentQuery.Order.ID, false, 0, 10);
        return store.documents(ALL, query).items().stream()
                .map(held -> held.document().id())
                .toList();
    }

    protected void embedAll(float[] vector) {
        for (Edition edition : store.vectors().unembedded(Vectors.Order.OLDEST, 100)) {
            store.vectors()
                    .fill(
                            edition,
                            gaps(edition).map(gap -> gap.filledWith(vector)).toList());
            store.vectors().markEmbedded(edition);
        }
        store.projection().refresh();
    }

    private List<Boolean> knownVectors() {
        return store.vectors().unembedded(Vectors.Order.OLDEST, 100).stream()
                .flatMap(this::gaps)
                .map(gap -> gap.known().isPresent())
                .toList();
    }

    private Stream<Vectors.Gap> gaps(Edition edition) {
        return store.vectors().gaps(edition, 0, edition.live().content().chunkCount()).stream();
    }

    protected List<String> found(String question) {
        return found(ALL, Filter.NONE, question, null);
    }

    private List<String> found(View view, Filter filter, String question, float[] vector) {
        List<ChunkKey> keys = keys(view, filter, question, vector);
        List<Passage> passages = store.passages(view, keys);
        assertThat(passages).as("every candidate is a live chunk").hasSameSizeAs(keys);
        return passages.stream().map(passage -> passage.chunk().text()).toList();
    }

    private List<ChunkKey> keys(View view, Filter filter, String question, float[] vector) {
        return store.candidates(view, filter, Analysis.keywords(question), vector, 10).chunks().stream()
                .map(Candidates.Candidate::key)
                .toList();
    }

    private List<String> ids(Set<Status> statuses, String trackId) {
        return store
                .documents(ALL, new DocumentQuery(statuses, trackId, DocumentQuery.Order.ID, false, 0, 10))
                .items()
                .stream()
                .map(held -> held.document().id())
                .toList();
    }

    private static DocumentQuery page(DocumentQuery.Order order, boolean descending, int offset, int limit) {
        return new DocumentQuery(Set.of(), null, order, descending, offset, limit);
    }
}
