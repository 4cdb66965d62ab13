package dev.sluice.query.mcp;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.SluiceException;
import dev.sluice.gateway.ErrorForm;
import dev.sluice.gateway.Exchange;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// One request to `/mcp`, as the SDK carries it through to the tools.
final class Call {
    /// Also what a request without a version header speaks.
    static final String REVISION_WITH_BATCHES = "2025-03-26";
    static final String VERSION_HEADER = "MCP-Protocol-Version";

    private static final String KEY = Call.class.getName();

    final Exchange exchange;
    private final boolean batch;
    private @Nullable SluiceException limit;

    Call(Exchange exchange, boolean batch) {
        this.exchange = exchange;
        this.batch = batch;
    }

    static Call of(McpTransportContext context) {
        return (Call) requireNonNull(context.get(KEY));
    }

    static String method(JsonNode message) {
        return message.path("method").asString("");
    }

    McpTransportContext context() {
        return McpTransportContext.create(Map.of(KEY, this));
    }

    String revision() {
        return exchange.header(VERSION_HEADER).orElse(REVISION_WITH_BATCHES);
    }

    /// What the agent is told of a tool's failure. A rate or a full backlog is for its client to wait out, so that
    /// refuses the request as on any route, unless the other messages of a batch need their answers.
    String failed(Exception failure) {
        if (!batch
                && failure instanceof SluiceException refusal
                && refusal.code().status() == 429) {
            limit = refusal;
            return refusal.getMessage();
        }
        ErrorForm.Refusal refusal = exchange.refuse(failure);
        return refusal.errorCode() + ": " + refusal.detail() + " (request_id " + refusal.requestId() + ")";
    }

    void throwIfLimited() {
        if (limit != null) {
            throw limit;
        }
    }
}
