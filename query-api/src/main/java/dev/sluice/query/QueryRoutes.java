package dev.sluice.query;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.models.Embedder;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Answerer;
import dev.sluice.query.answer.Evidence;
import dev.sluice.query.answer.Finder;
import dev.sluice.query.answer.Question;
import dev.sluice.query.answer.Sources;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.query.retrieval.Retriever;
import dev.sluice.store.Store;
import dev.sluice.store.graph.GraphJson;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// `POST /query`, `/query/stream` and `/query/data`.
public final class QueryRoutes {
    private final Finder finder;
    private final Answerer answerer;

    public QueryRoutes(Finder finder, Answerer answerer) {
        this.finder = finder;
        this.answerer = answerer;
    }

    /// With no LLM and no reranker.
    public QueryRoutes(Store store, Embedder embedder) {
        this.finder = new Finder(new Retriever(store, embedder), Optional.empty());
        this.answerer = new Answerer(finder, embedder, Optional.empty(), Settings.of(Map.of()));
    }

    public List<Route> routes() {
        return List.of(
                Route.post(
                        "/query",
                        Route.Access.READ,
                        exchange -> exchange.respond(whole(exchange, QueryRequest.read(exchange)))),
                Route.post("/query/stream", Route.Access.READ, this::stream),
                Route.post("/query/data", Route.Access.READ, this::data));
    }

    private QueryJson.Reply whole(Exchange exchange, QueryRequest request) throws IOException {
        Answer answer = whileWanted(exchange, () -> answerer.answer(exchange.view(), request.question()));
        return new QueryJson.Reply(
                answer.text(),
                request.wantsReferences() ? request.references(answer.sources()) : null,
                QueryJson.refusal(answer),
                QueryJson.Usage.of(answer),
                QueryJson.Warning.of(answer.warnings()),
                request.secondsTaken());
    }

    private void stream(Exchange exchange) throws IOException {
        QueryRequest request = QueryRequest.read(exchange);
        if (Boolean.FALSE.equals(request.fields().stream())) {
            exchange.line(whole(exchange, request));
            return;
        }
        AnswerLines lines = new AnswerLines(exchange, request);
        try {
            lines.end(whileWanted(exchange, () -> answerer.stream(exchange.view(), request.question(), lines)));
        } catch (SluiceException e) {
            lines.fail(e);
        }
    }

    private void data(Exchange exchange) throws IOException {
        QueryRequest request = QueryRequest.read(exchange);
        Question question = request.question();
        if (question.search() == null) {
            throw answerer.hasLlm()
                    ? new SluiceException(
                            ErrorCode.VALIDATION_ERROR,
                            "Mode `bypass` retrieves nothing. Use /query, or another `mode`.")
                    : Answerer.noLlm();
        }
        Evidence evidence = finder.find(exchange.view(), question.text(), question.history(), question.search());
        Retrieval retrieval = evidence.retrieval();
        Sources sources = Sources.of(retrieval);
        boolean found = !retrieval.hits().isEmpty() || !retrieval.entities().isEmpty();
        exchange.respond(new QueryJson.DataReply(
                found ? "success" : "failure",
                found ? "Query completed" : "No document matches the query",
                new QueryJson.Data(
                        retrieval.entities().stream().map(GraphJson::of).toList(),
                        retrieval.relations().stream().map(GraphJson::of).toList(),
                        retrieval.hits().stream()
                                .map(hit -> QueryJson.FoundChunk.of(hit, sources))
                                .toList(),
                        request.wantsReferences() ? request.references(sources) : List.of()),
                QueryJson.Metadata.of(question.search(), retrieval),
                QueryJson.Warning.of(evidence.warnings())));
    }

    /// Only an LLM takes long enough to be worth the watching.
    private Answer whileWanted(Exchange exchange, Supplier<Answer> work) throws IOException {
        return answerer.hasLlm() ? exchange.untilClientLeaves(work) : work.get();
    }
}
