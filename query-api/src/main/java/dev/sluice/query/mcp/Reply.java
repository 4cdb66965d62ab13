package dev.sluice.query.mcp;

import dev.sluice.core.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// The HTTP status and the JSON-RPC response, if there is one, to a message.
record Reply(int status, @Nullable JsonNode body) {
    static final Reply ACCEPTED = new Reply(202, null);

    static final int PARSE_ERROR = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int METHOD_NOT_FOUND = -32601;
    static final int INVALID_PARAMS = -32602;
    static final int INTERNAL_ERROR = -32603;
    static final int SERVER_ERROR = -32000;
    static final int HEADER_MISMATCH = -32020;
    static final int UNSUPPORTED_VERSION = -32022;

    static Reply invalid(JsonNode message, String detail) {
        return new Reply(400, error(message, INVALID_REQUEST, detail, null));
    }

    /// @param message what it answers, if that could be read
    static JsonNode error(@Nullable JsonNode message, int code, String detail, @Nullable Object data) {
        JsonNode id = message == null ? null : message.get("id");
        ObjectNode response = Json.MAPPER
                .createObjectNode()
                .put("jsonrpc", "2.0")
                .set("id", id != null && id.isValueNode() ? id : null);
        ObjectNode error = response.putObject("error").put("code", code).put("message", detail);
        if (data != null) {
            error.putPOJO("data", data);
        }
        return response;
    }
}
