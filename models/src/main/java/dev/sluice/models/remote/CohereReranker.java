package dev.sluice.models.remote;

import dev.sluice.core.Json;
import dev.sluice.models.Reranker;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A reranker behind `POST /rerank`, in the form that Cohere, Jina, vLLM and llama.cpp share.
final class CohereReranker implements Reranker {
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Endpoint endpoint;
    private final @Nullable String model;

    private record Body(@Nullable String model, String query, List<String> documents, int topN) {}

    CohereReranker(Endpoint endpoint, @Nullable String model) {
        this.endpoint = endpoint;
        this.model = model;
    }

    /// A reranker that has been silent is not asked again: the answer can do without it.
    @Override
    public List<Ranked> rank(String question, List<String> texts) {
        Instant deadline = Instant.now().plus(SILENCE);
        return endpoint.retrying(
                () -> endpoint.post(
                        new Body(model, question, texts, texts.size()),
                        SILENCE,
                        response -> read(Json.MAPPER.readTree(response.body().bytes()), texts.size())),
                failure -> failure.mayPass()
                        && Instant.now().plus(failure.retryAfter()).isBefore(deadline));
    }

    private List<Ranked> read(JsonNode reply, int count) {
        List<Ranked> ranked = reply.path(reply.has("results") ? "results" : "data")
                .valueStream()
                .map(result -> new Ranked(
                        result.path("index").intValue(),
                        result.path("relevance_score").doubleValue()))
                .sorted(Comparator.comparingDouble(Ranked::score).reversed())
                .toList();
        long places = ranked.stream()
                .map(Ranked::index)
                .filter(index -> index >= 0 && index < count)
                .distinct()
                .count();
        if (ranked.isEmpty() || places < ranked.size()) {
            throw endpoint.malformed();
        }
        return ranked;
    }
}
