package dev.sluice.query;

import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.models.Embedder;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Quoter;
import dev.sluice.query.answer.Sources;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.query.retrieval.Retriever;
import dev.sluice.store.Search;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// `POST /query`, `/query/stream` and `/query/data`.
public final class QueryRoutes {
    private final Retriever retriever;
    private final Quoter quoter;

    public QueryRoutes(Search search, Embedder embedder) {
        this.retriever = new Retriever(search, embedder);
        this.quoter = new Quoter(embedder);
    }

    public List<Route> routes() {
        return List.of(
                Route.post(
                        "/query",
                        Route.Access.READ,
                        exchange -> exchange.respond(reply(exchange, QueryRequest.read(exchange)))),
                Route.post("/query/stream", Route.Access.READ, this::stream),
                Route.post("/query/data", Route.Access.READ, this::data));
    }

    private void stream(Exchange exchange) throws IOException {
        QueryRequest request = QueryRequest.read(exchange);
        QueryJson.Reply reply = reply(exchange, request);
        if (Boolean.FALSE.equals(request.fields().stream())) {
            exchange.line(reply);
            return;
        }
        if (reply.references() != null) {
            exchange.line(Map.of("references", reply.references()));
        }
        for (String piece : reply.response().split("(?<=\\n\\n)")) {
            exchange.line(
                    reply.refused() == null
                            ? Map.of("response", piece)
                            : Map.of("response", piece, "refused", reply.refused()));
        }
    }

    private void data(Exchange exchange) throws IOException {
        QueryRequest request = QueryRequest.read(exchange);
        Retrieval retrieval = retrieve(exchange, request);
        Sources sources = Sources.of(retrieval);
        boolean found = !retrieval.hits().isEmpty();
        exchange.respond(new QueryJson.DataReply(
                found ? "success" : "failure",
                found ? "Query completed" : "No document matches the query",
                new QueryJson.Data(
                        List.of(),
                        List.of(),
                        retrieval.hits().stream()
                                .map(hit -> QueryJson.FoundChunk.of(hit, sources))
                                .toList(),
                        request.wantsReferences() ? references(request, sources) : List.of()),
                QueryJson.Metadata.of(request.mode(), retrieval)));
    }

    private QueryJson.Reply reply(Exchange exchange, QueryRequest request) {
        long start = System.nanoTime();
        Retrieval retrieval = retrieve(exchange, request);
        Answer answer = request.fields().onlyNeedContext() ? Answer.context(retrieval) : quoter.answer(retrieval);
        return new QueryJson.Reply(
                answer.text(),
                request.wantsReferences() ? references(request, answer.sources()) : null,
                answer.refused() ? "no_context" : null,
                QueryJson.Usage.NONE,
                Duration.ofNanos(System.nanoTime() - start).toMillis() / 1000.0);
    }

    private Retrieval retrieve(Exchange exchange, QueryRequest request) {
        return retriever.retrieve(exchange.view(), request.filter(), request.question(), request.chunks());
    }

    private static List<QueryJson.Reference> references(QueryRequest request, Sources sources) {
        return QueryJson.Reference.of(sources, request.fields().includeChunkContent());
    }
}
