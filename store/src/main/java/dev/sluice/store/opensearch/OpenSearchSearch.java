package dev.sluice.store.opensearch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.View;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Filter;
import dev.sluice.store.Passage;
import dev.sluice.store.Search;
import dev.sluice.store.layout.ByteVectors;
import dev.sluice.store.layout.Held;
import dev.sluice.store.text.Keyword;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.lucene.util.VectorUtil;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// OpenSearch finds the best chunks by keywords and by vector. They are then measured here, from their own columns.
final class OpenSearchSearch implements Search {
    private final Index index;
    private final Manifests.Source manifests;
    private final OpenSearchVectors vectors;
    /// By the identity of a question's list of keywords, for as long as that is in use.
    private final Cache<List<Keyword>, Weights> weighed = Caffeine.newBuilder()
            .weakKeys()
            .maximumSize(1000)
            .executor(Runnable::run)
            .build();

    OpenSearchSearch(Index index, Manifests.Source manifests, OpenSearchVectors vectors) {
        this.index = index;
        this.manifests = manifests;
        this.vectors = vectors;
    }

    @Override
    public Candidates candidates(
            View view, Filter filter, List<Keyword> keywords, float @Nullable [] vector, int limit) {
        Manifests current = manifests.read();
        List<Object> hidden = current.hidden();
        Weights weights = new Weights(index, current.shards(), view.scope(), keywords);
        weighed.put(keywords, weights);
        List<Map<String, Object>> searches = new ArrayList<>();
        List<Object> clauses = weights.queries();
        if (!clauses.isEmpty()) {
            Where chunks = Where.visible(view, Rows.CHUNK).within(filter).without(hidden);
            searches.add(Columns.search(chunks.scoredBy(clauses), limit));
        }
        if (vector != null) {
            vectors.requireSameModel(current);
            Map<String, Object> nearest = Map.of(
                    "vector",
                    Rows.numbers(ByteVectors.of(vector)),
                    "k",
                    limit,
                    "filter",
                    Where.visible(view, Rows.VECTOR)
                            .within(filter)
                            .without(hidden)
                            .query(),
                    "ignore_unmapped",
                    true);
            searches.add(Columns.search(Map.of("knn", Map.of(Rows.VECTOR, nearest)), limit));
        }
        // The boosts rest on the counts of all shards, so each shard must score by those.
        List<ChunkKey> found = index.searchAll(searches, Map.of("search_type", "dfs_query_then_fetch")).stream()
                .flatMap(Index::hits)
                .map(Columns::key)
                .distinct()
                .toList();
        return new Candidates(weights.keywords(), measure(weights, vector, found));
    }

    @Override
    public List<Candidates.Candidate> measure(
            View view, List<Keyword> keywords, float @Nullable [] vector, List<ChunkKey> keys) {
        Weights weights = weighed.getIfPresent(keywords);
        return measure(
                weights != null && weights.scope.equals(view.scope())
                        ? weights
                        : new Weights(index, manifests.read().shards(), view.scope(), keywords),
                vector,
                keys);
    }

    @Override
    public List<Passage> passages(View view, List<ChunkKey> keys) {
        Map<String, JsonNode> rows = index.get(keys.stream()
                .flatMap(key -> Stream.of(Rows.chunkId(key), Rows.recordId(key)))
                .distinct()
                .toList());
        Map<String, Optional<Held>> documents = new HashMap<>();
        List<Passage> passages = new ArrayList<>();
        for (ChunkKey key : keys) {
            JsonNode chunk = rows.get(Rows.chunkId(key));
            if (chunk != null) {
                documents
                        .computeIfAbsent(Rows.recordId(key), id -> Rows.held(rows.get(id)))
                        .filter(held -> held.isIn(view) && key.edition().equals(held.edition()))
                        .ifPresent(held -> passages.add(new Passage(key, held.document(), Rows.chunkOf(chunk))));
            }
        }
        return passages;
    }

    private List<Candidates.Candidate> measure(Weights weights, float @Nullable [] vector, List<ChunkKey> keys) {
        if (keys.isEmpty()) {
            return List.of();
        }
        byte[] direction = vector == null ? null : ByteVectors.of(vector);
        List<String> ids = Stream.concat(
                        keys.stream().map(Rows::chunkId),
                        keys.stream().filter(_ -> direction != null).map(Rows::vectorId))
                .toList();
        Map<ChunkKey, Bag> bags = new HashMap<>();
        Map<ChunkKey, byte[]> directions = new HashMap<>();
        Index.hits(index.search(Columns.search(Where.anyOf("_id", ids), ids.size(), Rows.BAG, Rows.DIRECTION)))
                .forEach(hit -> {
                    Columns.bytes(hit, Rows.BAG).ifPresent(bytes -> bags.put(Columns.key(hit), new Bag(bytes)));
                    Columns.bytes(hit, Rows.DIRECTION).ifPresent(bytes -> directions.put(Columns.key(hit), bytes));
                });
        List<Candidates.Candidate> candidates = new ArrayList<>();
        for (ChunkKey key : keys) {
            Bag bag = bags.get(key);
            byte[] own = directions.get(key);
            if (bag != null) {
                candidates.add(new Candidates.Candidate(
                        key,
                        weights.matches(bag),
                        direction == null || own == null
                                ? OptionalDouble.empty()
                                : OptionalDouble.of(VectorUtil.cosine(direction, own))));
            }
        }
        return candidates;
    }
}
