package dev.sluice.store.opensearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.settings.Settings;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Filter;
import dev.sluice.store.Samples;
import dev.sluice.store.Share;
import dev.sluice.store.Store;
import dev.sluice.store.lucene.LuceneStore;
import dev.sluice.store.text.Analysis;
import dev.sluice.store.text.Keyword;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Ranking is written once, above the store, so both stores must give it the same evidence.
class LuceneParityTest {
    private static final View ALL = View.whole(Scope.DEFAULT);
    private static final List<String> WORDS = List.of(
            "the of and river rivers running ran café cafe Häuser haus max_wal_size 2024 東京 город zebra quartz oslo"
                    .split(" "));

    private final Settings settings = SharedNode.newIndex();

    @AfterEach
    void removeIndex() {
        SharedNode.remove(settings);
    }

    @Test
    void bothStoresWeighAndMeasureAlike(@TempDir Path folder) {
        Random random = new Random(1);
        try (Store lucene = LuceneStore.open(folder);
                Store openSearch = OpenSearchStore.open(settings)) {
            openSearch.projection().resume(Share.all(3));
            for (int i = 0; i < 40; i++) {
                // Another knowledge base, whose words must not count.
                Scope scope = i % 4 == 0 ? new Scope("other", "default") : Scope.DEFAULT;
                CatalogEntry.Document document = Samples.parsed(scope, "d" + i, i, Samples.PLAIN, 1);
                String text = words(random, 1 + random.nextInt(60));
                Samples.load(lucene, document, text);
                Samples.load(openSearch, document, text);
            }
            lucene.projection().refresh();
            openSearch.projection().refresh();

            for (int i = 0; i < 10; i++) {
                List<Keyword> keywords = Analysis.keywords(words(random, 4) + " unknown");
                Candidates expected = lucene.candidates(ALL, Filter.NONE, keywords, null, 100);
                Candidates found = openSearch.candidates(ALL, Filter.NONE, keywords, null, 100);
                assertThat(found.keywords()).isEqualTo(expected.keywords());
                assertThat(matches(openSearch, found)).isNotEmpty().isEqualTo(matches(lucene, expected));
            }
        }
    }

    private static Map<String, List<Float>> matches(Store store, Candidates found) {
        Map<ChunkKey, List<Float>> byKey = found.chunks().stream()
                .collect(Collectors.toMap(Candidates.Candidate::key, Candidates.Candidate::matches));
        return store.passages(ALL, List.copyOf(byKey.keySet())).stream()
                .collect(Collectors.toMap(passage -> passage.document().id(), passage -> byKey.get(passage.key())));
    }

    /// The first words are the commonest.
    private static String words(Random random, int count) {
        return Stream.generate(() -> WORDS.get(random.nextInt(1 + random.nextInt(WORDS.size()))))
                .limit(count)
                .collect(Collectors.joining(" "));
    }
}
