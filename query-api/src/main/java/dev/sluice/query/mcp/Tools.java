package dev.sluice.query.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Registry;
import dev.sluice.query.desk.Desk;
import dev.sluice.store.Store;
import dev.sluice.store.graph.Graphs;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// The tools by name, each behind the role and the rate of the route that does the same.
public final class Tools {
    /// Gives what is to be sent as JSON, or throws a [SluiceException]. The SDK has held the arguments to their schema.
    @FunctionalInterface
    public interface Handler {
        Object call(Exchange exchange, JsonNode arguments) throws IOException;
    }

    /// @param data the same as `text`, or null if that tells of a failure
    record Result(String text, @Nullable Object data) {}

    private record Tool(Route.Access access, Handler handler) {}

    private final Map<String, Tool> byName;
    private final QuestionTools questions;

    /// @param addText the ingest role's way in
    public Tools(Desk desk, Store store, Registry registry, Handler addText) {
        this.questions = new QuestionTools(desk, registry);
        ReadingTools reading = new ReadingTools(store, new Graphs(store));
        this.byName = Map.of(
                "search", new Tool(Route.Access.QUERY, questions::search),
                "ask", new Tool(Route.Access.QUERY, questions::ask),
                "get_document", new Tool(Route.Access.READ, reading::document),
                "explore_graph", new Tool(Route.Access.READ, reading::graph),
                "add_text", new Tool(Route.Access.UPLOAD, addText));
    }

    boolean isOffered(Call call, String name) {
        return requireNonNull(byName.get(name))
                .access()
                .admits(call.exchange.caller().credential());
    }

    Result call(Call call, String name, @Nullable Map<String, Object> given) {
        Tool tool = requireNonNull(byName.get(name));
        JsonNode arguments = Json.MAPPER.valueToTree(requireNonNullElse(given, Map.of()));
        try {
            call.exchange.admitCall(tool.access());
            enter(call.exchange, arguments.path("knowledge_base").asString(""));
            String json = Json.MAPPER.writeValueAsString(tool.handler().call(call.exchange, arguments));
            return new Result(json, Json.MAPPER.readValue(json, Object.class));
        } catch (IOException | RuntimeException e) {
            return new Result(call.failed(e), null);
        }
    }

    /// An agent cannot call the route that the usual refusal points to.
    private void enter(Exchange exchange, String kb) {
        try {
            exchange.enter(kb);
        } catch (SluiceException e) {
            throw new SluiceException(
                    e.code(),
                    "There is no such knowledge base. Choose from " + questions.knowledgeBases(exchange) + ".");
        }
    }
}
