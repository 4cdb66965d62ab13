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
            @Nullable List<QueryJson.Warning> warnings) {}

    private final Exchange exchange;
    private final QueryRequest request;
    private boolean begun;

    AnswerLines(Exchange exchange, QueryRequest request) {
        this.exchange = exchange;
        this.request = request;
    }

    @Override
    public void progress(String step) {
        if (request.fields().includeProgress()) {
            send(Map.of("progress", step));
        }
    }

    @Override
    public void sources(Sources sources) {
        if (request.wantsReferences()) {
            send(Map.of("references", request.references(sources)));
        }
    }

    @Override
    public void text(String piece) {
        send(Map.of("response", piece));
    }

    void end(Answer answer) {
        if (answer.refusal() != null
                || answer.usage().totalTokens() > 0
                || !answer.warnings().isEmpty()) {
            send(new Last(
                    "",
                    QueryJson.refusal(answer),
                    QueryJson.Usage.of(answer),
                    QueryJson.Warning.of(answer.warnings())));
        }
        if (request.fields().includeProgress()) {
            send(Map.of("response_time", request.secondsTaken()));
        }
    }

    /// Before the first line, a failure can still have its own status.
    void fail(SluiceException failure) {
        if (!begun) {
            throw failure;
        }
        send(Map.of("error", failure.getMessage(), "error_code", failure.code()));
    }

    private void send(Object line) {
        begun = true;
        exchange.line(line);
    }
}
