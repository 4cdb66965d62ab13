package dev.sluice.query.dify;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Ids;
import dev.sluice.core.records.Chunk;
import dev.sluice.gateway.ErrorForm;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Callers;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.query.answer.Evidence;
import dev.sluice.query.answer.Question;
import dev.sluice.query.desk.Desk;
import dev.sluice.query.retrieval.Mode;
import dev.sluice.store.Catalog;
import dev.sluice.store.Filter;
import dev.sluice.store.Passage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// `POST /retrieval`.
public final class DifyRoutes {
    private static final int USUAL_RECORDS = 10;
    private static final int MOST_RECORDS = 1_000;

    private record Setting(@Nullable Integer topK, double scoreThreshold) {}

    private record Request(
            @Nullable String knowledgeId,
            @Nullable String query,
            @Nullable Setting retrievalSetting,
            @Nullable JsonNode metadataCondition) {}

    private record Found(String content, double score, String title, Map<String, Object> metadata) {}

    /// @param data the refusal in Sluice's own form
    private record Failure(int errorCode, String errorMsg, ErrorForm.Refusal data) {}

    private final Desk desk;
    private final ConditionFilters filters;

    public DifyRoutes(Desk desk, Catalog catalog, Caches caches) {
        this.desk = desk;
        this.filters = new ConditionFilters(catalog, caches);
    }

    public List<Route> routes() {
        return List.of(Route.post(
                        "/retrieval",
                        Route.Access.QUERY,
                        exchange -> exchange.respond(Map.of("records", records(exchange))))
                .withErrors(DifyRoutes::error));
    }

    /// Dify probes a new endpoint with no body, or with an empty question.
    private List<Found> records(Exchange exchange) throws IOException {
        if (!exchange.hasBody()) {
            return List.of();
        }
        Request request = exchange.json(Request.class);
        exchange.enter(requireNonNullElse(request.knowledgeId(), ""));
        if (request.query() == null || request.query().isBlank()) {
            return List.of();
        }
        Setting setting = requireNonNullElse(request.retrievalSetting(), new Setting(null, 0));
        int count = requireNonNullElse(setting.topK(), USUAL_RECORDS);
        if (count < 1 || count > MOST_RECORDS || setting.scoreThreshold() < 0 || setting.scoreThreshold() > 1) {
            throw Refusals.invalid(
                    "`top_k` must be from 1 to " + MOST_RECORDS + ", and `score_threshold` from 0 to 1.");
        }
        String text = Question.checked(request.query(), 1);
        Filter filter = filters.of(exchange.view(), Conditions.read(request.metadataCondition()));
        Evidence evidence = desk.find(exchange, Question.of(text, Question.Search.passages(Mode.MIX, filter, count)));
        return evidence.retrieval().hits().stream()
                .filter(hit -> evidence.relevant() && evidence.score(hit) >= setting.scoreThreshold())
                .map(hit -> found(hit.passage(), evidence.score(hit)))
                .toList();
    }

    /// Dify shows `title` as the source, and groups citations by `document_id`.
    private static Found found(Passage passage, double score) {
        Chunk chunk = passage.chunk();
        Map<String, Object> metadata = Conditions.fields(passage.document());
        metadata.put("document_id", passage.document().id());
        metadata.put("chunk_id", Ids.chunk(passage.document().id(), chunk.ordinal()));
        Optional.ofNullable(chunk.page()).ifPresent(page -> metadata.put("page", page));
        Optional.ofNullable(chunk.sheet()).ifPresent(sheet -> metadata.put("sheet", sheet));
        Optional.ofNullable(chunk.heading()).ifPresent(heading -> metadata.put("heading", heading));
        return new Found(chunk.text(), score, passage.document().shown().label().path(), metadata);
    }

    /// Older versions of Dify take a 401 to their probe for a success.
    private static ErrorForm.Reply error(ErrorForm.Refusal refusal) {
        int code = switch (refusal.errorCode()) {
            case UNAUTHORIZED -> refusal.detail().startsWith(Callers.NO_CREDENTIAL) ? 1001 : 1002;
            case KB_NOT_FOUND, TENANT_NOT_FOUND -> 2001;
            default -> refusal.status();
        };
        return new ErrorForm.Reply(
                refusal.status() == 401 ? 403 : refusal.status(), new Failure(code, refusal.detail(), refusal));
    }
}
