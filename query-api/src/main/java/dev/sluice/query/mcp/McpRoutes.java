package dev.sluice.query.mcp;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.ErrorForm;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// `/mcp`, as Streamable HTTP with no sessions, so that any node can answer any message. Every answer is plain JSON.
public final class McpRoutes {
    private static final int MAX_BATCH = 100;
    /// The SDK copies each, and writes a complaint about each that is wrong.
    private static final int MAX_VALUES = 10_000;

    private final Tools tools;
    private @Nullable Servers servers;

    private record Servers(CurrentRevision current, EarlierRevisions earlier) {}

    public McpRoutes(Tools tools) {
        this.tools = tools;
    }

    public List<Route> routes() {
        return Stream.of(
                        Route.post("/mcp", Route.Access.READ, this::post),
                        Route.get("/mcp", Route.Access.READ, McpRoutes::onlyPost),
                        Route.delete("/mcp", Route.Access.READ, McpRoutes::onlyPost))
                .map(route -> route.withErrors(McpRoutes::error))
                .toList();
    }

    private void post(Exchange exchange) throws IOException {
        JsonNode body = exchange.json(JsonNode.class);
        Call call = new Call(exchange, body.isArray());
        Reply reply = body.isArray() ? batch(call, body) : one(call, body);
        call.throwIfLimited();
        if (reply.body() == null) {
            exchange.status(reply.status());
        } else {
            exchange.respond(reply.status(), reply.body());
        }
    }

    private Reply one(Call call, JsonNode message) {
        if (!message.path("jsonrpc").asString("").equals("2.0")) {
            return Reply.invalid(message, "Send a JSON-RPC 2.0 message.");
        }
        boolean current = CurrentRevision.isClaimedBy(call, message);
        if (!message.has("method") && !current && (message.has("result") || message.has("error"))) {
            return Reply.ACCEPTED;
        }
        JsonNode id = message.path("id");
        if (!message.path("method").isString()
                || !(id.isMissingNode() || id.isString() || (id.isIntegralNumber() && id.canConvertToLong()))) {
            return Reply.invalid(
                    message, "A message needs a `method`, and a request an `id` that is a string or a whole number.");
        }
        // Without sessions there is nothing for a notification to change.
        if (id.isMissingNode()) {
            return CurrentRevision.checkVersion(call, message).orElse(Reply.ACCEPTED);
        }
        if (values(message) > MAX_VALUES) {
            return Reply.invalid(message, "A message may have " + MAX_VALUES + " JSON values. Send shorter lists.");
        }
        // Models often write null for an argument that they mean to leave out.
        if (message.at("/params/arguments") instanceof ObjectNode arguments) {
            arguments.removeNulls();
            if (arguments.get("filter") instanceof ObjectNode filter) {
                filter.removeNulls();
            }
        }
        return current
                ? servers().current().answer(call, message)
                : servers().earlier().answer(call, message);
    }

    /// A batch that is refused has none of its messages dispatched.
    private Reply batch(Call call, JsonNode messages) {
        if (messages.isEmpty() || messages.size() > MAX_BATCH) {
            throw new SluiceException(
                    ErrorCode.BATCH_TOO_LARGE,
                    "A batch must have 1 to " + MAX_BATCH + " messages. None was dispatched: send them in several.");
        }
        if (!call.revision().equals(Call.REVISION_WITH_BATCHES)
                || messages.valueStream()
                        .anyMatch(message -> Call.method(message).equals("initialize")
                                || CurrentRevision.isClaimedBy(call, message))) {
            return Reply.invalid(
                    messages,
                    "Only revision " + Call.REVISION_WITH_BATCHES
                            + " has batches, and `initialize` is never in one. Send each message by itself.");
        }
        List<JsonNode> answers = messages.valueStream()
                .flatMap(message -> Stream.ofNullable(one(call, message).body()))
                .toList();
        return answers.isEmpty()
                ? Reply.ACCEPTED
                : new Reply(200, Json.MAPPER.createArrayNode().addAll(answers));
    }

    /// The SDK is loaded for the first message, and costs the server's start nothing.
    private synchronized Servers servers() {
        if (servers == null) {
            Descriptions descriptions = Descriptions.load();
            servers = new Servers(new CurrentRevision(descriptions, tools), new EarlierRevisions(descriptions, tools));
        }
        return servers;
    }

    private static int values(JsonNode json) {
        int count = 1;
        for (JsonNode part : json) {
            count += values(part);
        }
        return count;
    }

    private static void onlyPost(Exchange exchange) {
        exchange.setHeader("Allow", "POST");
        exchange.respond(
                405,
                Reply.error(
                        null,
                        Reply.SERVER_ERROR,
                        "This server has no sessions and no stream of its own. Use POST.",
                        null));
    }

    private static ErrorForm.Reply error(ErrorForm.Refusal refusal) {
        int code = switch (refusal.errorCode()) {
            case INVALID_REQUEST -> Reply.PARSE_ERROR;
            case BATCH_TOO_LARGE -> Reply.INVALID_REQUEST;
            case INTERNAL_ERROR -> Reply.INTERNAL_ERROR;
            default -> Reply.SERVER_ERROR;
        };
        return new ErrorForm.Reply(refusal.status(), Reply.error(null, code, refusal.detail(), refusal));
    }
}
