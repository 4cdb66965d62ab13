package dev.sluice.models.remote;

import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// An LLM behind `POST /chat/completions`.
final class OpenAiLlm implements Llm {
    /// Parts of a request that some services reject, each with the words by which they say so. Once rejected, a part is
    /// left out.
    private enum Option {
        USAGE_IN_STREAM("stream_options"),
        SCHEMA("response_format|json_schema"),
        OLD_NAME_OF_MAX_TOKENS("max_completion_tokens.{0,3} instead");

        private final Pattern complaint;

        Option(String complaint) {
            this.complaint = Pattern.compile(complaint);
        }
    }

    private final Endpoint endpoint;
    private final String model;
    private final Throttle throttle;
    private final Duration idleTime;
    private final Set<Option> rejected = ConcurrentHashMap.newKeySet();
    private volatile boolean templateOpensReasoning;

    OpenAiLlm(Endpoint endpoint, String model, int concurrency, Duration idleTime) {
        this.endpoint = endpoint;
        this.model = model;
        this.throttle = new Throttle(concurrency);
        this.idleTime = idleTime;
    }

    /// An answer is not tried again once its time has run out, or its reader has seen some of it.
    @Override
    public Reply complete(Request request, Consumer<String> pieces) {
        long start = System.nanoTime();
        List<Completion> attempts = new ArrayList<>();
        try {
            return endpoint.retrying(
                    () -> inTurn(request, () -> attempt(request, pieces, attempts)),
                    failure -> failure.mayPass()
                            && attempts.stream().noneMatch(Completion::spoke)
                            && System.nanoTime() - start < silence(request).toNanos());
        } catch (ModelException e) {
            throw new ModelException(
                    e.kind(),
                    e.problem(),
                    e.retryAfter(),
                    attempts.isEmpty() ? Usage.NONE : attempts.getLast().spent());
        }
    }

    private Reply inTurn(Request request, Supplier<Reply> call) {
        Throttle.Place place;
        try {
            place = throttle.enter(
                            request.purpose(),
                            request.purpose() == Purpose.ANSWER ? idleTime : ChronoUnit.FOREVER.getDuration())
                    .orElseThrow(() -> endpoint.failure(
                            ModelException.Kind.LIMITED,
                            "is busy with other calls. If it can take more, raise llm.concurrency."));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw endpoint.cancelled();
        }
        ModelException failure = null;
        try {
            return call.get();
        } catch (ModelException e) {
            failure = e;
            throw e;
        } finally {
            throttle.leave(place, failure);
        }
    }

    private Reply attempt(Request request, Consumer<String> pieces, List<Completion> attempts) {
        while (true) {
            Set<Option> without = Set.copyOf(rejected);
            Thoughts thoughts = new Thoughts(templateOpensReasoning);
            attempts.add(new Completion(endpoint, request, thoughts, pieces));
            try {
                Reply reply =
                        endpoint.post(body(request, without), silence(request), attempts.getLast()::read, this::learn);
                templateOpensReasoning = thoughts.hasLoneClosing();
                return reply;
            } catch (ModelException e) {
                if (e.kind() != ModelException.Kind.REJECTED || without.equals(rejected)) {
                    throw e;
                }
            }
        }
    }

    private void learn(String complaint) {
        Stream.of(Option.values())
                .filter(option -> option.complaint.matcher(complaint).find())
                .forEach(rejected::add);
    }

    /// An extraction comes whole, and may wait long in the queue of a local server.
    private Duration silence(Request request) {
        return request.purpose() == Purpose.ANSWER ? idleTime : Endpoint.LONGEST_CALL;
    }

    private Map<String, Object> body(Request request, Set<Option> without) {
        boolean stream = request.purpose() == Purpose.ANSWER;
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("model", model);
        body.put("messages", request.messages());
        body.put("stream", stream);
        body.put(
                without.contains(Option.OLD_NAME_OF_MAX_TOKENS) ? "max_completion_tokens" : "max_tokens",
                request.maxTokens());
        if (stream && !without.contains(Option.USAGE_IN_STREAM)) {
            body.put("stream_options", Map.of("include_usage", true));
        }
        if (request.schema() != null && !without.contains(Option.SCHEMA)) {
            body.put(
                    "response_format",
                    Map.of(
                            "type",
                            "json_schema",
                            "json_schema",
                            Map.of("name", "reply", "strict", true, "schema", request.schema())));
        }
        return body;
    }
}
