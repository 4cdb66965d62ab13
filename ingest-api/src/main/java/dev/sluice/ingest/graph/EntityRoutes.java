package dev.sluice.ingest.graph;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.gateway.Route;
import dev.sluice.ingest.graph.Editor.Plan;
import dev.sluice.store.graph.Descriptions;
import dev.sluice.store.graph.GraphJson;
import dev.sluice.store.graph.Graphs;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Creates, edits, renames, merges and deletes entities, by the paths of LightRAG's reference and of its server.
public final class EntityRoutes {
    private record Request(
            @Nullable String entityName,
            @Nullable Map<String, @Nullable Object> entityData,
            @Nullable Map<String, @Nullable Object> updatedData,
            boolean allowRename,
            boolean allowMerge,
            @Nullable List<Object> entitiesToChange,
            @Nullable String entityToChangeInto) {}

    private final Editor editor;

    public EntityRoutes(CommandLog commands, Graphs graphs) {
        this.editor = new Editor(commands, graphs);
    }

    public List<Route> routes() {
        return List.of(
                editor.route("POST", "/graph/entity/create", Request.class, EntityRoutes::create),
                editor.route("POST", "/graph/entity/edit", Request.class, EntityRoutes::edit),
                editor.route("PUT", "/graph/entity", Request.class, EntityRoutes::edit),
                editor.route("POST", "/graph/entities/merge", Request.class, EntityRoutes::merge),
                editor.route(
                        "DELETE",
                        "/graph/entity/delete",
                        Request.class,
                        (request, graph) -> delete(request.entityName(), graph)),
                editor.route(
                        "DELETE",
                        "/documents/delete_entity",
                        Request.class,
                        (request, graph) -> delete(request.entityName(), graph)),
                Route.delete(
                        "/graph/entity/{entity_name}",
                        Route.Access.WRITE,
                        exchange ->
                                editor.carryOut(exchange, graph -> delete(exchange.pathParam("entity_name"), graph))));
    }

    private static Plan create(Request request, KnowledgeGraph graph) {
        String name = EditFields.name("entity_name", request.entityName());
        Map<String, Object> properties = EditFields.properties("entity_data", request.entityData());
        if (graph.node(name).isPresent()) {
            throw new SluiceException(ErrorCode.ALREADY_EXISTS, "That entity exists. PUT /graph/entity changes it.");
        }
        return new Plan(
                List.of(new GraphEdit.SetEntity(name, true, properties)),
                "Entity created",
                after -> Map.of("data", data(after, name)));
    }

    private static Plan edit(Request request, KnowledgeGraph graph) {
        Map<String, Object> properties = EditFields.properties("updated_data", request.updatedData());
        Node node = Editor.existing(graph, "entity_name", request.entityName());
        Object asked = requireNonNull(request.updatedData()).get("entity_name");
        String name = asked == null || (asked.equals(request.entityName()) && !request.allowRename())
                ? node.name()
                : EditFields.name("updated_data.entity_name", asked);
        boolean renamed = !name.equals(node.name());
        Optional<Node> taken = graph.node(name).filter(other -> !other.key().equals(node.key()));
        if (renamed && !request.allowRename()) {
            throw new SluiceException(ErrorCode.INVALID_REQUEST, "A new `entity_name` needs `allow_rename: true`.");
        } else if (taken.isPresent() && !request.allowMerge()) {
            throw new SluiceException(
                    ErrorCode.ALREADY_EXISTS,
                    "Another entity has that name. `allow_merge: true` makes one of the two.");
        }
        String finalName = taken.map(Node::name).orElse(name);
        GraphEdit set = new GraphEdit.SetEntity(finalName, false, properties);
        Map<String, @Nullable Object> summary = new LinkedHashMap<>();
        summary.put("merged", taken.isPresent());
        summary.put("merge_status", taken.isPresent() ? "success" : "not_attempted");
        summary.put("merge_error", null);
        summary.put("operation_status", "success");
        summary.put("target_entity", renamed ? finalName : null);
        summary.put("final_entity", finalName);
        summary.put("renamed", renamed);
        return new Plan(
                renamed ? List.of(new GraphEdit.Merge(List.of(node.name()), finalName), set) : List.of(set),
                "Entity updated",
                after -> Map.of("data", data(after, finalName), "operation_summary", summary));
    }

    private static Plan merge(Request request, KnowledgeGraph graph) {
        String asked = EditFields.name("entity_to_change_into", request.entityToChangeInto());
        String target = graph.node(asked).map(Node::name).orElse(asked);
        List<String> names = EditFields.names("entities_to_change", request.entitiesToChange());
        names.forEach(name -> Editor.existing(graph, "entities_to_change", name));
        return new Plan(
                List.of(new GraphEdit.Merge(names, target)),
                "Entities merged",
                after -> Map.of("data", data(after, target)));
    }

    private static Plan delete(@Nullable String name, KnowledgeGraph graph) {
        return Editor.deletion(
                new GraphEdit.DeleteEntity(
                        Editor.existing(graph, "entity_name", name).name()),
                "Entity deleted");
    }

    /// It is empty if another request has removed the entity meanwhile.
    private static Map<String, Object> data(KnowledgeGraph graph, String name) {
        return new Descriptions(graph)
                .entities(graph.node(name).stream().toList()).stream()
                        .findFirst()
                        .map(entity -> Editor.data(GraphJson.of(entity)))
                        .orElse(Map.of());
    }
}
