package dev.sluice.query.retrieval;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.View;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Passage;
import dev.sluice.store.Search;
import dev.sluice.store.text.Keyword;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The chunks in the running for one question. It begins with what the search found, and the graph adds to it.
final class Pool {
    private final Search search;
    private final View view;
    private final List<Keyword> keywords;
    private final List<Candidates.Weighted> weighted;
    private final float @Nullable [] vector;
    private final Map<ChunkKey, Candidates.Candidate> candidates = new LinkedHashMap<>();
    private final Map<ChunkKey, Passage> read = new HashMap<>();

    /// @param vector the question's, if vectors are to count
    Pool(Search search, View view, List<Keyword> keywords, float @Nullable [] vector, Candidates found) {
        this.search = search;
        this.view = view;
        this.keywords = keywords;
        this.weighted = found.keywords();
        this.vector = vector;
        found.chunks().forEach(chunk -> candidates.put(chunk.key(), chunk));
    }

    boolean has(ChunkKey key) {
        return candidates.containsKey(key);
    }

    void add(Collection<ChunkKey> keys) {
        List<ChunkKey> fresh = keys.stream().filter(key -> !has(key)).distinct().toList();
        if (!fresh.isEmpty()) {
            search.measure(view, keywords, vector, fresh).forEach(chunk -> candidates.put(chunk.key(), chunk));
        }
    }

    /// Every chunk by keywords and vectors, best first. Some may score 0.
    List<Ranking.Scored> ranked() {
        List<Ranking.Scored> byKeywords =
                Ranking.byKeywords(new Candidates(weighted, List.copyOf(candidates.values())));
        return vector == null ? Ranking.withoutVectors(byKeywords) : Ranking.withVectors(byKeywords);
    }

    /// How well one chunk matches the part of the question that another leaves open, from 0 to under 1.
    ///
    /// @param answered what a keyword still counts when the other chunk has it
    double matchOfRest(ChunkKey key, ChunkKey other, double answered) {
        List<Float> own = requireNonNull(candidates.get(key)).matches();
        List<Float> others = requireNonNull(candidates.get(other)).matches();
        double match = 0;
        double whole = 0;
        for (int i = 0; i < Math.min(weighted.size(), Math.min(own.size(), others.size())); i++) {
            double weight = weighted.get(i).weight() * (others.get(i) > 0 ? answered : 1);
            match += weight * own.get(i);
            whole += weight;
        }
        return whole == 0 ? 0 : match / whole;
    }

    /// Each passage is read from the store once.
    List<Passage> passages(List<ChunkKey> keys) {
        search.passages(
                        view,
                        keys.stream().filter(key -> !read.containsKey(key)).toList())
                .forEach(passage -> read.put(passage.key(), passage));
        return keys.stream().map(read::get).filter(Objects::nonNull).toList();
    }

    /// Whether some of the passages that were read have the same text.
    boolean metCopies() {
        return read.values().stream()
                        .map(passage -> passage.chunk().text())
                        .distinct()
                        .count()
                < read.size();
    }
}
