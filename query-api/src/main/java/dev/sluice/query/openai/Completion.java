package dev.sluice.query.openai;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.query.QueryJson;
import dev.sluice.query.answer.Answer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// One answer, whole or as Server-Sent Events.
final class Completion {
    private final Exchange exchange;
    private final String model;
    private final Instant created;

    Completion(Exchange exchange, String model, Instant created) {
        this.exchange = exchange;
        this.model = model;
        this.created = created;
    }

    void whole(Answer answer) {
        Map<String, Object> message = Map.of("role", "assistant", "content", answer.text());
        exchange.respond(body("chat.completion", choice("message", message, reason(answer)), answer));
    }

    void piece(String text) {
        Map<String, Object> delta =
                exchange.isStreaming() ? Map.of("content", text) : Map.of("role", "assistant", "content", text);
        chunk(choice("delta", delta, null), null);
    }

    /// A chunk with no choice breaks the clients that have not asked for one, so they get the usage with the last.
    void end(Answer answer, boolean usageApart) {
        chunk(choice("delta", Map.of(), reason(answer)), usageApart ? null : answer);
        if (usageApart) {
            chunk(List.of(), answer);
        }
        event("[DONE]");
    }

    void fail(SluiceException failure) {
        if (!exchange.isStreaming()) {
            throw failure;
        }
        event(Json.MAPPER.writeValueAsString(Map.of("error", OpenAiRoutes.Failure.of(exchange.refuse(failure)))));
    }

    private void chunk(List<JsonNode> choices, @Nullable Answer finished) {
        event(Json.MAPPER.writeValueAsString(body("chat.completion.chunk", choices, finished)));
    }

    private void event(String data) {
        exchange.stream("text/event-stream; charset=utf-8", "data: " + data + "\n\n");
    }

    private record Body(
            String id,
            String object,
            long created,
            String model,
            List<JsonNode> choices,
            QueryJson.@Nullable Usage usage) {}

    private Body body(String kind, List<JsonNode> choices, @Nullable Answer finished) {
        return new Body(
                "chatcmpl-" + exchange.requestId(),
                kind,
                created.getEpochSecond(),
                model,
                choices,
                finished == null ? null : QueryJson.Usage.of(finished));
    }

    /// Clients expect `finish_reason` even where it is null.
    private static List<JsonNode> choice(String field, Map<String, Object> value, @Nullable String reason) {
        return List.of(Json.MAPPER
                .createObjectNode()
                .put("index", 0)
                .putPOJO(field, value)
                .put("finish_reason", reason));
    }

    private static String reason(Answer answer) {
        return answer.warnings().stream().anyMatch(warning -> warning.code() == ErrorCode.ANSWER_CUT_OFF)
                ? "length"
                : "stop";
    }
}
