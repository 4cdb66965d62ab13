package dev.sluice.store.graph;

import static java.util.Objects.requireNonNull;

import dev.sluice.store.Pair;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/// A part of the graph, to be drawn. Both ends of every relation are among the entities.
///
/// @param truncated whether more was within reach
public record Subgraph(List<Entity> entities, List<Relation> relations, boolean truncated) {
    /// A view of well-connected nodes could have a hundred times as many edges as nodes, and no picture shows those.
    private static final int EDGES_PER_NODE = 5;

    /// The nodes within `depth` steps of one: the nearest first, and of those the most often related.
    public static Subgraph around(KnowledgeGraph graph, String name, int depth, int limit) {
        Set<String> keys = new LinkedHashSet<>();
        graph.node(name).ifPresent(node -> keys.add(node.key()));
        List<String> frontier = List.copyOf(keys);
        for (int step = 0; step < depth && keys.size() <= limit; step++) {
            Map<String, Integer> next = new HashMap<>();
            graph.neighbours(frontier)
                    .values()
                    .forEach(links -> links.forEach((key, chunks) -> next.merge(key, chunks, Integer::sum)));
            frontier = Labels.mostFirst(next)
                    .filter(key -> !keys.contains(key))
                    .limit(limit + 1 - keys.size())
                    .toList();
            keys.addAll(frontier);
        }
        return among(graph, List.copyOf(keys), limit);
    }

    public static Subgraph bestConnected(KnowledgeGraph graph, int limit) {
        return among(
                graph,
                Labels.bestConnected(graph, limit + 1).stream().map(Node::key).toList(),
                limit);
    }

    private static Subgraph among(KnowledgeGraph graph, List<String> keys, int limit) {
        SequencedMap<String, Node> nodes = graph.nodes(keys.subList(0, Math.min(limit, keys.size())));
        Map<String, Map<String, Integer>> neighbours = graph.neighbours(nodes.keySet());
        // Each node's strongest edge to an earlier one comes first, so that leaving edges out strands no node.
        Set<Pair> edges = new LinkedHashSet<>();
        Map<Pair, Integer> weights = new HashMap<>();
        Set<String> earlier = new HashSet<>();
        for (String key : nodes.keySet()) {
            Map<String, Integer> back = new HashMap<>(requireNonNull(neighbours.get(key)));
            back.keySet().retainAll(earlier);
            Labels.mostFirst(back).findFirst().ifPresent(other -> edges.add(Pair.of(key, other)));
            back.forEach((other, chunks) -> weights.put(Pair.of(key, other), chunks));
            earlier.add(key);
        }
        Labels.mostFirst(weights).forEach(edges::add);
        int room = EDGES_PER_NODE * Math.max(limit, 1000);
        Descriptions descriptions = new Descriptions(graph);
        return new Subgraph(
                descriptions.entities(nodes.values()),
                descriptions.relations(edges.stream().limit(room).toList()),
                keys.size() > limit || edges.size() > room);
    }
}
