package dev.sluice.query.mcp;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.access.Registry;
import dev.sluice.query.FilterJson;
import dev.sluice.query.ProblemJson;
import dev.sluice.query.QueryJson;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Evidence;
import dev.sluice.query.answer.Question;
import dev.sluice.query.answer.Sources;
import dev.sluice.query.desk.Desk;
import dev.sluice.query.retrieval.Mode;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.Filter;
import dev.sluice.store.Passage;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// `search` and `ask`.
final class QuestionTools {
    /// Every page is cut from a ranking of this length, so that pages neither overlap nor leave a gap.
    private static final int RANKED = 40;
    private static final int USUAL_PASSAGES = 8;
    private static final int MOST_NAMES = 50;

    private record Found(
            String docId,
            String filePath,
            String title,
            int chunk,
            @Nullable Integer page,
            @Nullable String sheet,
            @Nullable String heading,
            double score,
            @Nullable Boolean stale,
            String text) {
        static Found of(Passage passage, double score) {
            Chunk chunk = passage.chunk();
            CatalogEntry.Document document = passage.document();
            return new Found(
                    document.id(),
                    document.shown().label().path(),
                    chunk.title(),
                    chunk.ordinal(),
                    chunk.page(),
                    chunk.sheet(),
                    chunk.heading(),
                    score,
                    document.stale() ? true : null,
                    chunk.text());
        }
    }

    private record Results(
            List<Found> passages,
            @Nullable Integer nextOffset,
            @Nullable String note,
            String knowledgeBase,
            @Nullable List<String> knowledgeBases,
            @Nullable List<ProblemJson> warnings) {}

    private record Cited(
            int mark,
            String docId,
            String filePath,
            List<Integer> chunks,
            List<Integer> pages,
            @Nullable Boolean stale) {
        static Cited of(Sources.Source source) {
            CatalogEntry.Document document = source.document();
            return new Cited(
                    source.number(),
                    document.id(),
                    document.shown().label().path(),
                    source.passages().stream()
                            .map(passage -> passage.chunk().ordinal())
                            .toList(),
                    source.pages(),
                    document.stale() ? true : null);
        }
    }

    private record Answered(
            String answer,
            List<Cited> sources,
            @Nullable String refused,
            @Nullable List<ProblemJson> warnings) {}

    private final Desk desk;
    private final Registry registry;

    QuestionTools(Desk desk, Registry registry) {
        this.desk = desk;
        this.registry = registry;
    }

    Object search(Exchange exchange, JsonNode arguments) {
        Evidence evidence = desk.find(
                exchange,
                Question.of(text(arguments), Question.Search.passages(mode(arguments), filter(arguments), RANKED)));
        List<Retrieval.Hit> hits = evidence.retrieval().hits();
        int offset = arguments.path("offset").asInt(0);
        int end = offset + arguments.path("limit").asInt(USUAL_PASSAGES);
        List<String> names = knowledgeBases(exchange);
        return new Results(
                hits.stream()
                        .limit(end)
                        .skip(offset)
                        .map(hit -> Found.of(hit.passage(), evidence.score(hit)))
                        .toList(),
                end < hits.size() ? end : null,
                evidence.relevant()
                        ? null
                        : "Nothing matches well. Try other words, or say that the documents do not cover it.",
                exchange.scope().kb(),
                names.size() > 1 ? names : null,
                ProblemJson.ifAny(evidence.warnings()));
    }

    Object ask(Exchange exchange, JsonNode arguments) throws IOException {
        Question.Search search = Question.Search.DEFAULT.in(mode(arguments)).within(filter(arguments));
        Answer answer = desk.answer(exchange, Question.of(text(arguments), search), null);
        return new Answered(
                answer.text(),
                answer.sources().cited(answer.text()).stream().map(Cited::of).toList(),
                QueryJson.refusal(answer),
                ProblemJson.ifAny(answer.warnings()));
    }

    List<String> knowledgeBases(Exchange exchange) {
        return registry.knowledgeBases(exchange.caller()).stream()
                .limit(MOST_NAMES)
                .map(Scope::kb)
                .toList();
    }

    private static String text(JsonNode arguments) {
        return Question.checked(arguments.path("query").asString(""), 1);
    }

    private static Mode mode(JsonNode arguments) {
        return Params.choice("mode", arguments.path("mode").asString("mix"), Mode.class);
    }

    private static Filter filter(JsonNode arguments) {
        return FilterJson.read(arguments.get("filter"));
    }
}
