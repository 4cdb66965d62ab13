package dev.sluice.query.retrieval;

import dev.sluice.query.retrieval.Ranking.Scored;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.graph.Descriptions;
import dev.sluice.store.graph.Entity;
import dev.sluice.store.graph.Evidence;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// What one [Mode] makes of a pool of chunks.
record Findings(List<Retrieval.Hit> hits, List<Entity> entities, List<Relation> relations) {
    /// The graph is entered through so many of the best passages.
    private static final int ENTRANCES = 20;

    static Findings naive(Pool pool, int chunkTopK) {
        return new Findings(pick(pool, pool.ranked(), chunkTopK), List.of(), List.of());
    }

    static Findings withGraph(KnowledgeGraph graph, Pool pool, Wording wording, Mode mode, int topK, int chunkTopK) {
        Hops hops = new Hops(graph, pool, wording);
        Focus focus = new Focus(graph, wording, topK);
        Map<ChunkKey, Evidence> read = new HashMap<>();
        Function<List<Retrieval.Hit>, List<Focus.Found>> found = some -> some.stream()
                .map(hit -> new Focus.Found(
                        read.computeIfAbsent(hit.passage().key(), _ -> graph.evidence(hit.passage())), hit.score()))
                .toList();
        List<Retrieval.Hit> hits;
        if (mode == Mode.MIX) {
            hits = pick(pool, hops.followed(), chunkTopK);
            focus.addAll(found.apply(hits));
        } else {
            List<Focus.Found> entrances = found.apply(pick(pool, hops.named(), Math.max(ENTRANCES, chunkTopK)));
            if (mode != Mode.GLOBAL) {
                focus.addLocal(entrances);
            }
            if (mode != Mode.LOCAL) {
                focus.addGlobal(entrances);
            }
            pool.add(focus.chunks());
            List<Scored> ranked = mode == Mode.GLOBAL ? hops.named() : hops.followed();
            // A text in which the extractor found nothing must not be lost to a client that only asks in these modes.
            hits = pick(
                    pool,
                    ranked.stream()
                            .filter(one ->
                                    focus.chunks().isEmpty() || focus.chunks().contains(one.key()))
                            .toList(),
                    chunkTopK);
        }
        Descriptions descriptions = new Descriptions(
                graph, found.apply(hits).stream().map(Focus.Found::evidence).toList());
        return new Findings(hits, descriptions.entities(focus.nodes()), descriptions.relations(focus.edges()));
    }

    private static List<Retrieval.Hit> pick(Pool pool, List<Scored> ranked, int limit) {
        return Selection.pick(ranked.stream().filter(one -> one.score() > 0).toList(), limit, pool::passages);
    }
}
