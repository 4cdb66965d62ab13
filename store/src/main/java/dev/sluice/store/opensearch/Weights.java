package dev.sluice.store.opensearch;

import dev.sluice.core.Scope;
import dev.sluice.store.Candidates;
import dev.sluice.store.layout.Rarity;
import dev.sluice.store.layout.Tags;
import dev.sluice.store.text.Keyword;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.BytesRef;
import tools.jackson.databind.JsonNode;

/// A question's keywords, weighed by how many chunks have their terms.
final class Weights {
    private static final int SHARDS_AT_ONCE = 16;

    /// @param terms those of its terms that some chunk has
    private record Clause(Candidates.Weighted keyword, List<Long> terms) {}

    final Scope scope;

    private final Map<String, Long> having = new HashMap<>();
    /// The chunks of all knowledge bases, over which OpenSearch reckons rarity.
    private final long allChunks;

    private final List<Clause> clauses;
    private final Similarity.SimScorer frequency;

    /// The counts come from the shards' dictionaries, as the statistics of a made-up row that has all the terms.
    Weights(Index index, int shards, Scope scope, List<Keyword> keywords) {
        this.scope = scope;
        String prefix = Tags.termPrefix(scope);
        String tokens = Stream.concat(
                        Stream.of(Bag.everyChunk(prefix)), keywords.stream().flatMap(keyword -> terms(prefix, keyword)))
                .distinct()
                .map(Bag::token)
                .collect(Collectors.joining(" "));
        Map<String, Object> request = Map.of(
                "doc", Map.of(Rows.TERMS, tokens), "term_statistics", true, "positions", false, "offsets", false);
        long chunks = 0;
        long length = 0;
        for (JsonNode shard : IntStream.range(0, shards)
                .boxed()
                .gather(Gatherers.mapConcurrent(
                        SHARDS_AT_ONCE,
                        number -> index.read("/_termvectors?realtime=false&preference=_shards:" + number, request)
                                .path("term_vectors")
                                .path(Rows.TERMS)))
                .toList()) {
            chunks += Math.max(0, shard.at("/field_statistics/doc_count").asLong(0));
            length += Math.max(0, shard.at("/field_statistics/sum_ttf").asLong(0));
            shard.path("terms")
                    .forEachEntry((token, term) ->
                            having.merge(token, term.path("doc_freq").asLong(0), Long::sum));
        }
        this.allChunks = chunks;
        this.frequency = frequency(Math.max(1, chunks), length - chunks);
        long own = having(Bag.everyChunk(prefix));
        this.clauses = Rarity.mostTelling(
                keywords.stream()
                        .map(keyword -> {
                            List<Long> present = terms(prefix, keyword)
                                    .filter(term -> having(term) > 0)
                                    .toList();
                            long most = present.stream()
                                    .mapToLong(this::having)
                                    .max()
                                    .orElse(0);
                            return new Clause(Rarity.weigh(keyword, most, own), present);
                        })
                        .toList(),
                Clause::keyword);
    }

    List<Candidates.Weighted> keywords() {
        return clauses.stream().map(Clause::keyword).toList();
    }

    /// A scoring clause for each keyword that some chunk has. Each term's boost cancels OpenSearch's idea of its
    /// rarity.
    List<Object> queries() {
        List<Object> queries = new ArrayList<>();
        for (Clause clause : clauses) {
            List<Map<String, Object>> terms = clause.terms().stream()
                    .map(term -> Where.is(
                            Rows.TERMS,
                            Map.of(
                                    "value",
                                    Bag.token(term),
                                    "boost",
                                    clause.keyword().weight() / Rarity.of(having(term), allChunks))))
                    .toList();
            if (!terms.isEmpty()) {
                queries.add(Map.of("dis_max", Map.of("queries", terms)));
            }
        }
        return queries;
    }

    /// See [Candidates.Candidate#matches].
    List<Float> matches(Bag bag) {
        return clauses.stream()
                .map(clause ->
                        clause.terms().stream().mapToInt(bag::count).max().orElse(0))
                .map(count -> count == 0 ? 0f : frequency.score(count, bag.norm()))
                .toList();
    }

    private long having(long term) {
        return having.getOrDefault(Bag.token(term), 0L);
    }

    private static Stream<Long> terms(String prefix, Keyword keyword) {
        return keyword.terms().stream().map(text -> Bag.term(prefix, text));
    }

    /// Of these statistics, only the average length counts.
    private static Similarity.SimScorer frequency(long chunks, long length) {
        return Rarity.FREQUENCY.scorer(
                1,
                new CollectionStatistics(Rows.TERMS, chunks, chunks, Math.max(chunks, length), chunks),
                new TermStatistics(new BytesRef(), 1, 1));
    }
}
