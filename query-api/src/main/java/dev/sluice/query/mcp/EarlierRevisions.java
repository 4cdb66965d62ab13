package dev.sluice.query.mcp;

import static java.util.Objects.requireNonNull;

import dev.sluice.gateway.Product;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/// The revisions that open with `initialize`.
final class EarlierRevisions {
    /// Oldest first.
    static final List<String> NAMES = List.of("2024-11-05", Call.REVISION_WITH_BATCHES, "2025-06-18", "2025-11-25");

    private final Transport transport = new Transport();

    EarlierRevisions(Descriptions descriptions, Tools tools) {
        McpServer.sync(transport)
                .serverInfo(Descriptions.SERVER_NAME, Product.VERSION)
                .instructions(descriptions.instructions())
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .tools(descriptions.tools(McpSchema.Tool.class).stream()
                        .map(tool ->
                                new SyncToolSpecification(tool, (context, request) -> call(tools, context, request)))
                        .toList())
                .addToolFilter((context, tool) -> tools.isOffered(Call.of(context), tool.name()))
                // On the request's own thread, which a client that leaves interrupts.
                .immediateExecution(true)
                .build();
    }

    Reply answer(Call call, JsonNode message) {
        McpSchema.JSONRPCRequest request = Descriptions.MAPPER.treeToValue(message, McpSchema.JSONRPCRequest.class);
        McpSchema.JSONRPCResponse response = Mono.defer(
                        () -> requireNonNull(transport.handler).handleRequest(call.context(), request))
                .onErrorComplete()
                .block();
        // Tools report their own failures, so what the SDK takes for its own fault is a request that it cannot read.
        if (response == null || (response.error() != null && response.error().code() == Reply.INTERNAL_ERROR)) {
            return new Reply(
                    200,
                    Reply.error(
                            message,
                            Reply.INVALID_PARAMS,
                            "`params` lacks a field, or has one of the wrong type.",
                            null));
        }
        return new Reply(200, Descriptions.MAPPER.valueToTree(response));
    }

    private static McpSchema.CallToolResult call(
            Tools tools, McpTransportContext context, McpSchema.CallToolRequest request) {
        Tools.Result result = tools.call(Call.of(context), request.name(), request.arguments());
        McpSchema.CallToolResult.Builder reply =
                McpSchema.CallToolResult.builder().addTextContent(result.text()).isError(result.data() == null);
        Optional.ofNullable(result.data()).ifPresent(reply::structuredContent);
        return reply.build();
    }

    /// How the SDK hands over what answers requests.
    private static final class Transport implements McpStatelessServerTransport {
        @Nullable
        McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler given) {
            handler = given;
        }

        @Override
        public List<String> protocolVersions() {
            return NAMES;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
