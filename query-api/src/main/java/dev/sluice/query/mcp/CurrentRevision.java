package dev.sluice.query.mcp;

import static java.util.Objects.requireNonNull;

import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Product;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Revision 2026-07-28: no handshake, and each request repeats its version, method and name in headers.
final class CurrentRevision {
    private static final String VERSION_IN_BODY = "/params/_meta/io.modelcontextprotocol~1protocolVersion";

    private final McpServer server;

    CurrentRevision(Descriptions descriptions, Tools tools) {
        this.server = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder(Descriptions.SERVER_NAME, Product.VERSION)
                        .build())
                .instructions(descriptions.instructions())
                .feature(ToolsFeature.ofSync(new Repository(descriptions.tools(McpSchema.Tool.class), tools)))
                .build();
    }

    /// A version that is unknown counts too, since this revision has the error that says which are known.
    static boolean isClaimedBy(Call call, JsonNode message) {
        return !message.at(VERSION_IN_BODY).isMissingNode()
                || (!Call.method(message).equals("initialize") && !EarlierRevisions.NAMES.contains(call.revision()));
    }

    Reply answer(Call call, JsonNode message) {
        Optional<Reply> refusal = checkVersion(call, message)
                // Where the header differs from the body, that is the fault to name.
                .filter(_ ->
                        message.at(VERSION_IN_BODY).asString(call.revision()).equals(call.revision()))
                .or(() -> checkHeaders(call.exchange, message));
        if (refusal.isPresent()) {
            return refusal.get();
        }
        JsonRpc.JSONRPCRequest request = Descriptions.MAPPER.treeToValue(message, JsonRpc.JSONRPCRequest.class);
        return switch (requireNonNull(
                server.handleBlocking(call.context(), request).block())) {
            case McpTransportResponse.Result result ->
                new Reply(200, Descriptions.MAPPER.valueToTree(result.response()));
            case McpTransportResponse.Error error ->
                new Reply(
                        status(requireNonNull(error.response().error()).code()),
                        Descriptions.MAPPER.valueToTree(error.response()));
            default -> throw new IllegalStateException("No tool streams");
        };
    }

    /// The SDK would name only its own revision.
    static Optional<Reply> checkVersion(Call call, JsonNode message) {
        String version = call.revision();
        List<String> known = Stream.concat(Stream.of("2026-07-28"), EarlierRevisions.NAMES.reversed().stream())
                .toList();
        if (known.contains(version)) {
            return Optional.empty();
        }
        return Optional.of(new Reply(
                400,
                Reply.error(
                        message,
                        Reply.UNSUPPORTED_VERSION,
                        "Unsupported protocol version",
                        Map.of("supported", known, "requested", version))));
    }

    private static Optional<Reply> checkHeaders(Exchange exchange, JsonNode message) {
        Map<String, JsonNode> repeated = new LinkedHashMap<>();
        repeated.put(Call.VERSION_HEADER, message.at(VERSION_IN_BODY));
        repeated.put("Mcp-Method", message.path("method"));
        if (Call.method(message).equals("tools/call")) {
            repeated.put("Mcp-Name", message.at("/params/name"));
        }
        return repeated.entrySet().stream()
                .filter(field -> field.getValue().isString())
                .filter(field -> !exchange.header(field.getKey())
                        .map(McpHeaderDecoder::decodeValue)
                        .equals(Optional.of(field.getValue().stringValue())))
                .findFirst()
                .map(field -> new Reply(
                        400,
                        Reply.error(
                                message,
                                Reply.HEADER_MISMATCH,
                                "The header " + field.getKey() + " is missing, or differs from the body.",
                                null)));
    }

    private static int status(int code) {
        return switch (code) {
            case Reply.METHOD_NOT_FOUND -> 404;
            case Reply.INTERNAL_ERROR -> 500;
            default -> 400;
        };
    }

    private record Repository(List<McpSchema.Tool> described, Tools tools) implements McpSyncToolRepository {
        @Override
        public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
            return ToolsPage.of(described.stream()
                    .filter(tool -> tools.isOffered(Call.of(context.transportContext()), tool.name()))
                    .toList());
        }

        @Override
        public @Nullable McpSyncTool find(McpRequestContext context, String name) {
            return described.stream()
                    .filter(tool -> tool.name().equals(name))
                    .findFirst()
                    .map(tool -> McpSyncTool.of(tool, this::call))
                    .orElse(null);
        }

        private McpSyncResponse<McpSchema.CallToolOutcome> call(
                McpRequestContext context, McpSchema.CallToolRequest request) {
            Tools.Result result = tools.call(Call.of(context.transportContext()), request.name(), request.arguments());
            McpSchema.CallToolResult.Builder reply = McpSchema.CallToolResult.builder()
                    .addContent(McpSchema.TextContent.builder(result.text()).build())
                    .isError(result.data() == null);
            Optional.ofNullable(result.data()).ifPresent(reply::structuredContent);
            return McpSyncResponse.result(reply.build());
        }
    }
}
