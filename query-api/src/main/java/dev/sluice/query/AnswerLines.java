package dev.sluice.query;

import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Answerer;
import dev.sluice.query.answer.Sources;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An answer as the lines of `/query/stream`.
final class AnswerLines implements Answerer.Listener {
    /// It has an empty `response` for the clients that expect one in every line.
    private record Last(
            String response,
            @Nullable String refused,
            QueryJson.Usage usage,
            @Nullable List<ProblemJson> warnings) {}

    private final Exchange exchange;
    private final QueryRequest request;

    AnswerLines(Exchange exchange, QueryRequest request) {
        this.exchange = exchange;
        this.request = request;
    }

    @Override
    public void progress(String step) {
        if (request.fields().includeProgress()) {
            exchange.line(Map.of("progress", step));
        }
    }

    @Override
    public void sources(Sources sources) {
        if (request.wantsReferences()) {
            exchange.line(Map.of("references", request.references(sources)));
        }
    }

    @Override
    public void text(String piece) {
        exchange.line(Map.of("response", piece));
    }

    void end(Answer answer) {
        if (answer.refusal() != null
                || answer.usage().totalTokens() > 0
                || !answer.warnings().isEmpty()) {
            exchange.line(new Last(
                    "", QueryJson.refusal(answer), QueryJson.Usage.of(answer), ProblemJson.ifAny(answer.warnings())));
        }
        if (request.fields().includeProgress()) {
            exchange.line(Map.of("response_time", request.secondsTaken()));
        }
    }

    void fail(SluiceException failure) {
        if (!exchange.isStreaming()) {
            throw failure;
        }
        exchange.line(Map.of("error", failure.getMessage(), "error_code", failure.code()));
    }
}
