package dev.sluice.query.graph;

import dev.sluice.core.Ids;
import dev.sluice.core.Names;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.store.Filter;
import dev.sluice.store.graph.Entity;
import dev.sluice.store.graph.GraphJson;
import dev.sluice.store.graph.Graphs;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Labels;
import dev.sluice.store.graph.Node;
import dev.sluice.store.graph.Relation;
import dev.sluice.store.graph.Subgraph;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/// `GET /graphs`, the lists of labels, and whether an entity exists.
public final class GraphRoutes {
    private static final int MOST_NODES = 10_000;

    private enum Kind {
        NAME,
        TYPE
    }

    private record NodeJson(String id, List<String> labels, Map<String, Object> properties) {
        static NodeJson of(Entity entity) {
            return new NodeJson(entity.name(), List.of(entity.name(), entity.type()), GraphJson.of(entity));
        }
    }

    private record EdgeJson(String id, String type, String source, String target, Map<String, Object> properties) {
        static EdgeJson of(Relation relation) {
            String verb = relation.keywords().split(",", 2)[0].strip();
            // Names hold hyphens, so the two names joined by one would not be unique.
            return new EdgeJson(
                    "edge-" + Ids.hash(relation.source(), relation.target()),
                    verb.isEmpty() ? "related" : verb,
                    relation.source(),
                    relation.target(),
                    GraphJson.of(relation));
        }
    }

    private record ViewJson(List<NodeJson> nodes, List<EdgeJson> edges, boolean isTruncated) {}

    private final Graphs graphs;

    public GraphRoutes(Graphs graphs) {
        this.graphs = graphs;
    }

    public List<Route> routes() {
        return List.of(
                get("/graphs", GraphRoutes::view),
                get(
                        "/graph/label/list",
                        (exchange, graph) ->
                                exchange.params().choice("kind", Kind.class).orElse(Kind.NAME) == Kind.NAME
                                        ? Labels.names(graph)
                                        : Labels.types(graph)),
                get(
                        "/graph/label/popular",
                        (exchange, graph) ->
                                Labels.bestConnected(graph, exchange.params().number("limit", 300, 1, 1000)).stream()
                                        .map(Node::name)
                                        .toList()),
                get(
                        "/graph/label/search",
                        (exchange, graph) -> Labels.search(
                                graph, name(exchange, "q"), exchange.params().number("limit", 50, 1, 1000))),
                get(
                        "/graph/entity/exists",
                        (exchange, graph) -> Map.of(
                                "exists", graph.node(name(exchange, "name")).isPresent())));
    }

    private Route get(String path, BiFunction<Exchange, KnowledgeGraph, Object> answer) {
        return Route.get(
                path,
                Route.Access.READ,
                exchange -> exchange.respond(
                        graphs.read(exchange.view(), filter(exchange), graph -> answer.apply(exchange, graph))));
    }

    private static Filter filter(Exchange exchange) {
        return exchange.params()
                .text("doc_id")
                .map(id -> new Filter(Set.of(id), null, Map.of()))
                .orElse(Filter.NONE);
    }

    private static ViewJson view(Exchange exchange, KnowledgeGraph graph) {
        String label = name(exchange, "label");
        int depth = Math.min(exchange.params().number("max_depth", 3, 0, Integer.MAX_VALUE), MOST_NODES);
        int limit = Math.min(exchange.params().number("max_nodes", 1000, 1, Integer.MAX_VALUE), MOST_NODES);
        Subgraph part =
                label.equals("*") ? Subgraph.bestConnected(graph, limit) : Subgraph.around(graph, label, depth, limit);
        return new ViewJson(
                part.entities().stream().map(NodeJson::of).toList(),
                part.relations().stream().map(EdgeJson::of).toList(),
                part.truncated());
    }

    private static String name(Exchange exchange, String parameter) {
        return exchange.params()
                .text(parameter)
                .filter(text -> text.length() <= Names.MAX_CHARS)
                .orElseThrow(() -> Refusals.invalid(
                        "`" + parameter + "` is required, with at most " + Names.MAX_CHARS + " characters."));
    }
}
