package dev.sluice.models.remote;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Json;
import dev.sluice.models.Llm;
import dev.sluice.models.LlmTokens;
import dev.sluice.models.ModelException;
import java.io.EOFException;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import okhttp3.Response;
import okhttp3.sse.EventSource;
import okhttp3.sse.EventSourceListener;
import okhttp3.sse.EventSources;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// One reply of `/chat/completions` being read, as events or whole: some services stream when not asked to, and some
/// never do.
final class Completion extends EventSourceListener {
    private final Endpoint endpoint;
    private final Llm.Request request;
    private final Thoughts thoughts;
    private final Consumer<String> pieces;
    private final StringBuilder reasoningApart = new StringBuilder();
    private JsonNode usage = Json.MAPPER.missingNode();
    private String finish = "";
    private boolean accepted;
    private boolean spoke;
    private @Nullable Throwable broken;

    Completion(Endpoint endpoint, Llm.Request request, Thoughts thoughts, Consumer<String> pieces) {
        this.endpoint = endpoint;
        this.request = request;
        this.thoughts = thoughts;
        this.pieces = pieces;
    }

    Llm.Reply read(Response response) throws IOException {
        accepted = true;
        if (requireNonNullElse(response.header("Content-Type"), "").startsWith("text/event-stream")) {
            EventSources.processResponse(response, this);
            if (finish.isEmpty() || broken instanceof ModelException) {
                throw switch (broken) {
                    case null -> new EOFException();
                    case RuntimeException failure -> throw failure;
                    case IOException failure -> failure;
                    default -> new IOException(broken);
                };
            }
        } else {
            JsonNode whole = Json.MAPPER.readTree(response.body().bytes());
            if (!whole.has("choices")) {
                throw endpoint.malformed();
            }
            take(whole, "message");
        }
        give(thoughts.end());
        return new Llm.Reply(thoughts.answer(), finish.equals("length") || finish.equals("content_filter"), spent());
    }

    @Override
    public void onEvent(EventSource source, @Nullable String id, @Nullable String type, String data) {
        if (data.strip().equals("[DONE]")) {
            finish = finish.isEmpty() ? "stop" : finish;
            source.cancel();
        } else if (!data.isBlank()) {
            take(Json.MAPPER.readTree(data), "delta");
        }
    }

    @Override
    public void onFailure(EventSource source, @Nullable Throwable failure, @Nullable Response response) {
        broken = failure;
    }

    /// Whether some of the answer has been given out.
    boolean spoke() {
        return spoke;
    }

    Llm.Usage spent() {
        if (!accepted) {
            return Llm.Usage.NONE;
        }
        int prompt = usage.path("prompt_tokens").asInt(0);
        int completion = usage.path("completion_tokens").asInt(0);
        return new Llm.Usage(
                prompt > 0 ? prompt : request.promptTokens(),
                completion > 0 ? completion : LlmTokens.count(reasoningApart + thoughts.withReasoning()));
    }

    private void take(JsonNode json, String field) {
        if (json.hasNonNull("error")) {
            throw endpoint.failure(
                    ModelException.Kind.DOWN, "reported an error in its reply. Its own log should say why.");
        }
        usage = json.hasNonNull("usage") ? json.get("usage") : usage;
        JsonNode choice = json.path("choices").path(0);
        finish = choice.path("finish_reason").isString()
                ? choice.path("finish_reason").stringValue()
                : finish;
        JsonNode message = choice.path(field);
        reasoningApart.append(text(message.path(message.has("reasoning_content") ? "reasoning_content" : "reasoning")));
        give(thoughts.add(text(message.path("content"))));
    }

    private static String text(JsonNode content) {
        return content.isArray()
                ? content.valueStream().map(part -> text(part.path("text"))).collect(Collectors.joining())
                : content.isString() ? content.stringValue() : "";
    }

    private void give(String piece) {
        if (piece.isEmpty()) {
            return;
        }
        spoke = true;
        try {
            pieces.accept(piece);
        } catch (RuntimeException e) {
            throw endpoint.cancelled();
        }
    }
}
