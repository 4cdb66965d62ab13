package dev.sluice.ingest.graph;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.View;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.ingest.Patience;
import dev.sluice.store.Filter;
import dev.sluice.store.graph.Graphs;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Checks edits against the graph that the caller sees, logs them, and answers once reads show them.
final class Editor {
    /// The edits of one request, and how to answer it from the graph that they leave.
    record Plan(List<GraphEdit> edits, String message, Function<KnowledgeGraph, Map<String, Object>> reply) {}

    private final CommandLog commands;
    private final Graphs graphs;

    Editor(CommandLog commands, Graphs graphs) {
        this.commands = commands;
        this.graphs = graphs;
    }

    /// A route that takes its request from the body.
    <R> Route route(String method, String path, Class<R> type, BiFunction<R, KnowledgeGraph, Plan> planning) {
        return new Route(method, path, Route.Access.WRITE, exchange -> {
            R request = exchange.json(type);
            carryOut(exchange, graph -> planning.apply(request, graph));
        });
    }

    void carryOut(Exchange exchange, Function<KnowledgeGraph, Plan> planning) {
        Patience patience = new Patience();
        Scope scope = exchange.scope();
        Plan plan = graphs.read(exchange.view(), Filter.NONE, planning);
        requireWholeView(exchange.view(), plan);
        long version = plan.edits().stream()
                .mapToLong(edit -> log(exchange, edit))
                .max()
                .orElseThrow();
        if (patience.await(() -> Optional.of(version).filter(_ -> graphs.shows(scope, version)))
                .isEmpty()) {
            exchange.respond(
                    202, Map.of("status", "accepted", "message", "The edit is safe, and is still being carried out"));
            return;
        }
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("status", "success");
        reply.put("message", plan.message());
        reply.putAll(graphs.read(exchange.view(), Filter.NONE, plan.reply()));
        exchange.respond(reply);
    }

    static Node existing(KnowledgeGraph graph, String field, @Nullable Object name) {
        return graph.node(EditFields.name(field, name))
                .orElseThrow(
                        () -> new SluiceException(
                                ErrorCode.ENTITY_NOT_FOUND,
                                "`" + field
                                        + "` names no entity of this knowledge base. GET /graph/label/search finds their names."));
    }

    /// The answer to a delete, as LightRAG's server gives it.
    static Plan deletion(GraphEdit edit, String message) {
        return new Plan(List.of(edit), message, _ -> Map.of("doc_id", "", "status_code", 200));
    }

    /// An entity's or relation's properties, as `data`. LightRAG's server has them under `graph_data` too.
    static Map<String, Object> data(Map<String, Object> properties) {
        Map<String, Object> data = new LinkedHashMap<>(properties);
        data.put("graph_data", properties);
        return data;
    }

    /// Edits are shared, so none may uncover or remove what comes from documents that the caller cannot see.
    private void requireWholeView(View view, Plan plan) {
        List<String> names =
                plan.edits().stream().flatMap(edit -> edit.reshapes().stream()).toList();
        Function<KnowledgeGraph, List<Optional<Integer>>> mentions = graph ->
                names.stream().map(name -> graph.node(name).map(Node::mentions)).toList();
        if (view.groups() != null
                && !graphs.read(view, Filter.NONE, mentions)
                        .equals(graphs.read(View.whole(view.scope()), Filter.NONE, mentions))) {
            throw new SluiceException(
                    ErrorCode.FORBIDDEN,
                    "This edit reaches beyond the documents that you may see. Ask an admin to make it.");
        }
    }

    private long log(Exchange exchange, GraphEdit edit) {
        List<Long> obsolete = graphs.read(exchange.view(), Filter.NONE, graph -> graph.obsoleteAfter(edit));
        return Sends.await(commands.append(new Command.EditGraph(exchange.scope(), edit, obsolete)));
    }
}
