package dev.sluice.query.retrieval;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.records.Mentions;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Page;
import dev.sluice.store.Pair;
import dev.sluice.store.graph.Evidence;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Labels;
import dev.sluice.store.graph.Node;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/// The nodes and edges that bear on a question, each with a score, and the chunks that they lead to.
final class Focus {
    /// How many nodes or edges are followed to their chunks and neighbours.
    private static final int FOLLOWED = 5;

    private static final int CHUNKS_EACH = 20;

    /// What a mention is worth, against the question's whole wording, for being in a passage that was found.
    private static final double BY_PASSAGE = 0.2;

    /// Puts a node that the question names before any that it only resembles.
    private static final double NAMED = 2;

    /// A passage that was found for the question.
    record Found(Evidence evidence, double score) {}

    private final KnowledgeGraph graph;
    private final Wording wording;
    private final int limit;
    private final Map<String, Double> nodes = new HashMap<>();
    private final Map<Pair, Double> edges = new HashMap<>();
    private final Set<ChunkKey> chunks = new HashSet<>();
    private final Map<String, Double> named;

    Focus(KnowledgeGraph graph, Wording wording, int limit) {
        this.graph = graph;
        this.wording = wording;
        this.limit = limit;
        this.named = named();
    }

    /// The entities that the question names or resembles, with their neighbours. It resembles those of the best
    /// passages that share its words, or if there are none, all of the best passage's.
    void addLocal(List<Found> passages) {
        Map<String, Double> found = new HashMap<>(named);
        each(
                passages,
                (passage, score) -> passage.entities().keySet().stream()
                        .filter(key -> wording.shareOf(key) > 0)
                        .forEach(key -> found.merge(key, score * wording.shareOf(key), Math::max)));
        if (found.isEmpty() && !passages.isEmpty()) {
            passages.getFirst().evidence().entities().keySet().forEach(key -> found.put(key, BY_PASSAGE));
        }
        List<String> centres = best(found, FOLLOWED);
        Map<String, Double> around = new HashMap<>();
        graph.neighbours(centres)
                .forEach((centre, neighbours) -> Labels.mostFirst(neighbours)
                        .limit(limit)
                        .forEach(other -> {
                            int stated = neighbours.getOrDefault(other, 0);
                            double score = found.getOrDefault(centre, 0.0)
                                    * (BY_PASSAGE + wording.shareOf(other))
                                    * (stated + 1)
                                    / (stated + 2);
                            edges.merge(Pair.of(centre, other), score, Math::max);
                            around.merge(other, score, Math::max);
                        }));
        each(passages, (passage, score) -> {
            if (!Collections.disjoint(passage.entities().keySet(), found.keySet())) {
                chunks.add(passage.passage().key());
            }
            passage.relations().keySet().stream()
                    .filter(edge -> centres.stream().anyMatch(edge::has))
                    .forEach(edge -> edges.merge(edge, score * (BY_PASSAGE + theme(passage, edge)), Double::sum));
        });
        addChunks(graph.naming(centres, CHUNKS_EACH));
        addChunks(graph.about(
                Stream.concat(centres.stream(), best(around, 2 * FOLLOWED).stream())
                        .toList(),
                2));
        addChunks(graph.naming(best(around, FOLLOWED), FOLLOWED));
        Stream.of(found, around).forEach(scores -> scores.forEach((key, score) -> nodes.merge(key, score, Math::max)));
    }

    /// The relations in the best passages whose words match the question's, with their ends.
    void addGlobal(List<Found> passages) {
        List<Pair> themes = addRelations(passages);
        passages.stream()
                .map(Found::evidence)
                .filter(passage -> !Collections.disjoint(passage.relations().keySet(), themes))
                .forEach(passage -> chunks.add(passage.passage().key()));
        addChunks(graph.stating(themes.stream().limit(FOLLOWED).toList(), FOLLOWED));
    }

    /// What the question names, and all that the passages mention.
    void addAll(List<Found> passages) {
        nodes.putAll(named);
        addRelations(passages);
        each(
                passages,
                (passage, score) -> passage.entities()
                        .keySet()
                        .forEach(key -> nodes.merge(key, score * (BY_PASSAGE + wording.shareOf(key)), Math::max)));
    }

    Set<ChunkKey> chunks() {
        return chunks;
    }

    Collection<Node> nodes() {
        return graph.nodes(best(nodes, limit)).values();
    }

    List<Pair> edges() {
        return best(edges, limit);
    }

    private List<Pair> addRelations(List<Found> passages) {
        Map<Pair, Double> found = new HashMap<>();
        each(
                passages,
                (passage, score) -> passage.relations()
                        .keySet()
                        .forEach(edge -> found.merge(edge, score * (BY_PASSAGE + theme(passage, edge)), Math::max)));
        graph.created(named.keySet()).forEach(edge -> found.put(edge, 1.0));
        List<Pair> best = best(found, limit);
        for (Pair edge : best) {
            double score = found.getOrDefault(edge, 0.0);
            edges.merge(edge, score, Math::max);
            Stream.of(edge.one(), edge.other()).forEach(end -> nodes.merge(end, score, Math::max));
        }
        return best;
    }

    /// Half by its sentence, and half by its own ends and keywords, which tells apart the relations of one sentence.
    private double theme(Evidence passage, Pair edge) {
        Mentions.Relation relation = requireNonNull(passage.relations().get(edge));
        return (wording.shareIn(passage.words(relation.description()))
                        + wording.shareIn(edge.one() + " " + relation.keywords() + " " + edge.other()))
                / 2;
    }

    /// Of names within names, the longest.
    private Map<String, Double> named() {
        Map<String, String> meant = new HashMap<>();
        wording.phrases().stream()
                .filter(phrase -> wording.shareOf(phrase) > 0)
                .forEach(phrase -> graph.resolve(phrase).ifPresent(node -> meant.put(phrase, node)));
        meant.values().retainAll(graph.nodes(meant.values()).keySet());
        Map<String, Double> found = new HashMap<>();
        meant.forEach((phrase, node) -> {
            if (meant.keySet().stream().noneMatch(longer -> !longer.equals(phrase) && Wording.holds(longer, phrase))) {
                found.merge(node, NAMED + wording.shareOf(phrase), Math::max);
            }
        });
        return found;
    }

    private void addChunks(Map<?, Page<ChunkKey>> found) {
        found.values().forEach(page -> chunks.addAll(page.items()));
    }

    private static <K extends Comparable<K>> List<K> best(Map<K, Double> scores, int limit) {
        return Labels.mostFirst(scores).limit(limit).toList();
    }

    private static void each(List<Found> passages, BiConsumer<Evidence, Double> action) {
        passages.forEach(found -> action.accept(found.evidence(), found.score()));
    }
}
