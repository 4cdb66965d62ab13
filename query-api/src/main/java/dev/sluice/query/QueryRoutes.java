package dev.sluice.query;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Evidence;
import dev.sluice.query.answer.Question;
import dev.sluice.query.answer.Sources;
import dev.sluice.query.desk.Desk;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.graph.GraphJson;
import java.io.IOException;
import java.util.List;

/// `POST /query`, `/query/stream` and `/query/data`.
public final class QueryRoutes {
    private final Desk desk;

    public QueryRoutes(Desk desk) {
        this.desk = desk;
    }

    public List<Route> routes() {
        return List.of(
                Route.post(
                        "/query",
                        Route.Access.ASK,
                        exchange -> exchange.respond(whole(exchange, QueryRequest.read(exchange)))),
                Route.post("/query/stream", Route.Access.ASK, this::stream),
                Route.post("/query/data", Route.Access.QUERY, this::data));
    }

    private QueryJson.Reply whole(Exchange exchange, QueryRequest request) throws IOException {
        Answer answer = desk.answer(exchange, request.question(), null);
        return new QueryJson.Reply(
                answer.text(),
                request.wantsReferences() ? request.references(answer.sources()) : null,
                QueryJson.refusal(answer),
                QueryJson.Usage.of(answer),
                ProblemJson.ifAny(answer.warnings()),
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
            lines.end(desk.answer(exchange, request.question(), lines));
        } catch (SluiceException e) {
            lines.fail(e);
        }
    }

    private void data(Exchange exchange) throws IOException {
        QueryRequest request = QueryRequest.read(exchange);
        Question question = request.question();
        Evidence evidence = desk.find(exchange, question);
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
                QueryJson.Metadata.of(requireNonNull(question.search()), retrieval),
                ProblemJson.ifAny(evidence.warnings())));
    }
}
