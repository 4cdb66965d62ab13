package dev.sluice.ingest.graph;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.gateway.Route;
import dev.sluice.ingest.graph.Editor.Plan;
import dev.sluice.store.Pair;
import dev.sluice.store.graph.Descriptions;
import dev.sluice.store.graph.GraphJson;
import dev.sluice.store.graph.Graphs;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Creates, edits and deletes relations, by the paths of LightRAG's reference and of its server.
public final class RelationRoutes {
    private record Request(
            @Nullable String sourceId,
            @Nullable String targetId,
            @Nullable String sourceEntity,
            @Nullable String targetEntity,
            @Nullable Map<String, @Nullable Object> relationData,
            @Nullable Map<String, @Nullable Object> updatedData) {}

    private record Ends(Node source, Node target) {
        /// @param suffix what follows `source_` and `target_` in the fields' names
        static Ends of(KnowledgeGraph graph, String suffix, @Nullable String source, @Nullable String target) {
            return new Ends(
                    Editor.existing(graph, "source_" + suffix, source),
                    Editor.existing(graph, "target_" + suffix, target));
        }

        Pair edge() {
            return Pair.of(source.key(), target.key());
        }

        Ends related(KnowledgeGraph graph) {
            if (!graph.has(edge())) {
                throw new SluiceException(
                        ErrorCode.RELATION_NOT_FOUND,
                        "These two entities are not related. GET /graphs shows an entity's relations.");
            }
            return this;
        }
    }

    private final Editor editor;

    public RelationRoutes(CommandLog commands, Graphs graphs) {
        this.editor = new Editor(commands, graphs);
    }

    public List<Route> routes() {
        BiFunction<Request, KnowledgeGraph, Plan> delete =
                (request, graph) -> delete(Ends.of(graph, "entity", request.sourceEntity(), request.targetEntity())
                        .related(graph));
        return List.of(
                editor.route("POST", "/graph/relation/create", Request.class, RelationRoutes::create),
                editor.route("POST", "/graph/relation/edit", Request.class, RelationRoutes::edit),
                editor.route("PUT", "/graph/relation", Request.class, RelationRoutes::edit),
                editor.route("DELETE", "/graph/relation/delete", Request.class, delete),
                editor.route("DELETE", "/documents/delete_relation", Request.class, delete),
                Route.delete(
                        "/graph/relation",
                        Route.Access.WRITE,
                        exchange -> editor.carryOut(
                                exchange,
                                graph -> delete(Ends.of(
                                                graph,
                                                "id",
                                                exchange.params()
                                                        .text("source_id")
                                                        .orElse(null),
                                                exchange.params()
                                                        .text("target_id")
                                                        .orElse(null))
                                        .related(graph)))));
    }

    private static Plan create(Request request, KnowledgeGraph graph) {
        Map<String, Object> properties = EditFields.properties("relation_data", request.relationData());
        Ends ends = Ends.of(graph, "entity", request.sourceEntity(), request.targetEntity());
        if (ends.source().equals(ends.target())) {
            throw new SluiceException(ErrorCode.INVALID_REQUEST, "A relation joins two different entities.");
        } else if (graph.has(ends.edge())) {
            throw new SluiceException(
                    ErrorCode.ALREADY_EXISTS, "That relation exists. PUT /graph/relation changes it.");
        }
        return set(ends, true, properties, "Relation created");
    }

    private static Plan edit(Request request, KnowledgeGraph graph) {
        Map<String, Object> properties = EditFields.properties("updated_data", request.updatedData());
        return set(
                Ends.of(graph, "id", request.sourceId(), request.targetId()).related(graph),
                false,
                properties,
                "Relation updated");
    }

    private static Plan set(Ends ends, boolean create, Map<String, Object> properties, String message) {
        return new Plan(
                List.of(new GraphEdit.SetRelation(
                        ends.source().name(), ends.target().name(), create, properties)),
                message,
                after -> {
                    Map<String, Object> data = new LinkedHashMap<>(Map.of(
                            "src_entity",
                            ends.source().name(),
                            "tgt_entity",
                            ends.target().name()));
                    new Descriptions(after)
                            .relations(List.of(ends.edge()))
                            .forEach(relation -> data.putAll(Editor.data(GraphJson.of(relation))));
                    return Map.of("data", data);
                });
    }

    private static Plan delete(Ends ends) {
        return Editor.deletion(
                new GraphEdit.DeleteRelation(ends.source().name(), ends.target().name()), "Relation deleted");
    }
}
