package dev.sluice.store.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Edition;
import dev.sluice.store.Filter;
import dev.sluice.store.Samples;
import dev.sluice.store.Share;
import dev.sluice.store.Store;
import dev.sluice.store.Vectors;
import dev.sluice.store.text.Analysis;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A writer is stopped before each write of a step, and another takes its partition. Until it wakes, that is a crash.
class TakeoverTest {
    private static final View ALL = View.whole(Scope.DEFAULT);
    private static final Share SHARE = Share.all(1);
    private static final float[] EAST = {1, 0};

    private final Settings settings = SharedNode.newIndex();

    @AfterEach
    void removeIndex() {
        SharedNode.remove(settings);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void onlyWholeVersionsShowAndTheSleeperBringsNothingBack(int writesDone) throws IOException {
        try (TestingProxy proxy =
                        new TestingProxy(settings.get(Keys.OPENSEARCH_URL).toString());
                Store sleeper = OpenSearchStore.open(settings.with(Map.of("store.opensearch-url", proxy.url())));
                Store heir = OpenSearchStore.open(settings)) {
            sleeper.projection().resume(SHARE);
            write(sleeper, "replaced", 1);
            write(sleeper, "deleted", 1);
            write(sleeper, "kept", 1);
            sleeper.projection().refresh();

            write(sleeper, "replaced", 2);
            write(sleeper, "deleted", 2);
            write(sleeper, "new", 2);
            embed(sleeper, "kept");
            CompletableFuture<Void> paused = proxy.pauseAfter(writesDone);
            CompletableFuture<Void> step =
                    CompletableFuture.runAsync(sleeper.projection()::refresh, Thread::startVirtualThread);
            paused.join();
            heir.projection().resume(SHARE);

            assertShows(
                    heir,
                    writesDone < 2
                            ? Map.of("replaced", 1, "deleted", 1, "kept", 1)
                            : Map.of("replaced", 2, "deleted", 2, "new", 2, "kept", 1));

            write(heir, "replaced", 3);
            heir.projection().put(new CatalogEntry.Removed(Scope.DEFAULT, "deleted", 3));
            heir.projection().put(new CatalogEntry.Removed(Scope.DEFAULT, "new", 3));
            embed(heir, "kept");
            heir.projection().refresh();
            proxy.wake();

            assertThatThrownBy(step::join).hasMessageContaining("Another indexer");
            assertShows(heir, Map.of("replaced", 3, "kept", 1));
            assertThat(heir.vectors().vectorCount()).isEqualTo(2);
        }
    }

    @Test
    void aWriterOfARemovedIndexNeitherMakesItAnewNorReachesTheNext() {
        try (Store stale = OpenSearchStore.open(settings)) {
            stale.projection().resume(SHARE);
            write(stale, "old", 1);
            SharedNode.remove(settings);
            assertThat(stale.isBuilt()).isFalse();

            try (Store heir = OpenSearchStore.open(settings)) {
                heir.projection().resume(SHARE);
                assertThatThrownBy(stale.projection()::refresh).isInstanceOf(SluiceException.class);
                write(heir, "new", 1);
                heir.projection().refresh();
                assertShows(heir, Map.of("new", 1));
            }
        }
    }

    private static void write(Store store, String id, int version) {
        Samples.load(
                store,
                Samples.parsed(Scope.DEFAULT, id, version, Samples.PLAIN, 2),
                texts(id, version).toArray(String[]::new));
    }

    private static Stream<String> texts(String id, int version) {
        return Stream.of("one", "two").map(part -> "text " + id + " " + version + " " + part);
    }

    private static void embed(Store store, String id) {
        for (Edition edition : store.vectors().unembedded(Vectors.Order.OLDEST, 10)) {
            if (edition.document().id().equals(id)) {
                List<Vectors.Gap> gaps = store.vectors().gaps(edition, 0, 2);
                store.vectors()
                        .fill(
                                edition,
                                gaps.stream().map(gap -> gap.filledWith(EAST)).toList());
                store.vectors().markEmbedded(edition);
            }
        }
    }

    /// Searches and records must both show these versions, whole, and no others.
    private static void assertShows(Store store, Map<String, Integer> versions) {
        List<ChunkKey> found = store.candidates(ALL, Filter.NONE, Analysis.keywords("text"), EAST, 50).chunks().stream()
                .map(Candidates.Candidate::key)
                .toList();
        assertThat(store.passages(ALL, found))
                .hasSameSizeAs(found)
                .extracting(passage -> passage.chunk().text())
                .containsExactlyInAnyOrderElementsOf(versions.entrySet().stream()
                        .flatMap(version -> texts(version.getKey(), version.getValue()))
                        .toList());
        Map<String, Integer> listed = new HashMap<>();
        store.visit(
                ALL,
                "",
                _ -> {},
                held -> listed.put(
                        held.document().id(), (int) held.document().shown().version()));
        assertThat(listed).isEqualTo(versions);
    }
}
