package dev.sluice.models.remote;

import static java.util.Objects.requireNonNullElse;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.Problem;
import dev.sluice.core.settings.Units;
import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import dev.sluice.models.ModelException.Kind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/// One URL of a model service, to which JSON is posted. Whatever goes wrong there becomes a [ModelException].
/// Thread-safe.
final class Endpoint implements AutoCloseable {
    static final Duration LONGEST_CALL = Duration.ofMinutes(10);

    private static final int ATTEMPTS = 3;
    private static final Duration FIRST_DELAY = Duration.ofMillis(250);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(10);
    private static final int ERROR_BYTES = 8 << 10;
    private static final MediaType JSON = MediaType.get("application/json");

    /// @param name begins a sentence, as "The LLM" does
    /// @param settings what its settings begin with
    record Names(String name, String settings, ErrorCode code) {}

    /// Reads a response with a status of 2xx.
    interface Reading<T> {
        T read(Response response) throws IOException;
    }

    private final Names names;
    private final HttpUrl url;
    private final @Nullable String key;
    private final ServiceHealth health;
    private final OkHttpClient http;
    private volatile boolean closed;

    Endpoint(OkHttpClient http, Names names, HttpUrl url, @Nullable String key) {
        this.http = http;
        this.names = names;
        this.url = url;
        this.key = key;
        this.health = new ServiceHealth(names.name());
    }

    ServiceHealth health() {
        return health;
    }

    <T> T post(Object body, Duration silence, Reading<T> reading) {
        return post(body, silence, reading, _ -> {});
    }

    /// Makes one attempt.
    ///
    /// @param silence how long the service may send nothing
    /// @param complaint gets the service's own words if it rejects the request, and must not pass them on
    <T> T post(Object body, Duration silence, Reading<T> reading, Consumer<String> complaint) {
        Request.Builder request =
                new Request.Builder().url(url).post(RequestBody.create(Json.MAPPER.writeValueAsBytes(body), JSON));
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        Call call = http.newBuilder()
                .readTimeout(silence)
                .writeTimeout(silence)
                .build()
                .newCall(request.build());
        if (closed) {
            throw cancelled();
        }
        ModelException failure;
        try (Response response = call.execute()) {
            if (response.isSuccessful()) {
                T result = read(call, response, reading);
                health.succeeded();
                return result;
            }
            String words = response.peekBody(ERROR_BYTES).string();
            failure = refusal(response, words);
            if (failure.kind() == Kind.REJECTED) {
                complaint.accept(words);
            }
        } catch (IOException e) {
            failure = closed || Thread.currentThread().isInterrupted() ? cancelled() : unreachable(e, silence);
        } catch (JacksonException e) {
            failure = malformed();
        } catch (ModelException e) {
            failure = e;
        }
        health.failed(failure);
        throw failure;
    }

    /// Repeats an attempt a few times, each after a longer delay or after the one that the service asked for.
    <T> T retrying(Supplier<T> attempt, Predicate<ModelException> worthIt) {
        RetryPolicy<T> policy = RetryPolicy.<T>builder()
                .handleIf(thrown -> thrown instanceof ModelException failure
                        && worthIt.test(failure)
                        && failure.retryAfter().compareTo(LONGEST_DELAY) <= 0)
                .withMaxAttempts(ATTEMPTS)
                .withDelayFn(last -> Collections.max(List.of(
                        last.<ModelException>getLastException().retryAfter(),
                        FIRST_DELAY.multipliedBy(1L << (last.getAttemptCount() - 1)))))
                .build();
        try {
            return Failsafe.with(policy).get(attempt::get);
        } catch (FailsafeException interrupted) {
            throw cancelled();
        }
    }

    ModelException failure(Kind kind, String what) {
        return new ModelException(kind, new Problem(names.code(), names.name() + " " + what));
    }

    ModelException malformed() {
        return failure(Kind.DOWN, "sent a reply that is not of its protocol. Check " + setting("url") + ".");
    }

    ModelException cancelled() {
        return failure(Kind.CANCELLED, "was not waited for: the call was cancelled.");
    }

    @Override
    public void close() {
        closed = true;
        http.dispatcher().cancelAll();
    }

    /// Closing a response alone would first wait for the rest of it.
    private static <T> T read(Call call, Response response, Reading<T> reading) throws IOException {
        try {
            return reading.read(response);
        } catch (RuntimeException e) {
            call.cancel();
            throw e;
        }
    }

    private ModelException refusal(Response response, String words) {
        int status = response.code();
        String answered = "answered " + status;
        ModelException failure = switch (status) {
            case 401, 403 ->
                failure(Kind.MISCONFIGURED, "refused the key (" + status + "). Check " + setting("key") + ".");
            case 402 -> failure(Kind.MISCONFIGURED, answered + ". Check the account's credit.");
            case 429 ->
                failure(
                        Kind.LIMITED,
                        answered
                                + (words.contains("insufficient_quota")
                                        ? ". Check the account's credit."
                                        : ": too many requests."));
            case 408, 409 -> failure(Kind.DOWN, answered + ".");
            case 400, 413, 422 ->
                refusesKeyOrModel(words)
                        ? failure(
                                Kind.MISCONFIGURED,
                                answered + ". Check " + setting("key") + " and " + setting("model") + ".")
                        : failure(
                                Kind.REJECTED,
                                "rejected the request (" + status + "). It may be too long for the model; check "
                                        + setting("model") + ".");
            default ->
                status >= 500
                        ? failure(Kind.DOWN, answered + ". Its own log should say why.")
                        : failure(
                                Kind.MISCONFIGURED,
                                answered + ". Check " + setting("url") + " and " + setting("model") + ".");
        };
        return new ModelException(failure.kind(), failure.problem(), retryAfter(response), Llm.Usage.NONE);
    }

    /// Some services say so with a 400.
    private static boolean refusesKeyOrModel(String words) {
        return Stream.of("api key", "api_key", "model_not_found", "invalid model", "invalid_model", "model not exist")
                .anyMatch(words.toLowerCase(Locale.ROOT)::contains);
    }

    private static Duration retryAfter(Response response) {
        String text = requireNonNullElse(response.header("Retry-After"), "");
        Instant date = response.headers().getInstant("Retry-After");
        long millis = text.matches("[0-9]{1,9}(\\.[0-9]+)?")
                ? (long) (1000 * Double.parseDouble(text))
                : date == null ? 0 : Duration.between(Instant.now(), date).toMillis();
        return Duration.ofMillis(Math.clamp(millis, 0, LONGEST_CALL.toMillis()));
    }

    private ModelException unreachable(IOException cause, Duration silence) {
        String check = " Check " + setting("url") + ", and that the service is running.";
        return failure(
                Kind.DOWN,
                switch (cause) {
                    case UnknownHostException _ -> "cannot be reached: its host is unknown." + check;
                    case ConnectException _ -> "cannot be reached: the connection was refused." + check;
                    case SSLException _ ->
                        "cannot be reached: TLS failed. Check " + setting("url") + " and the service's certificate.";
                    case InterruptedIOException _ ->
                        "timed out. It may be silent for at most " + Units.time(silence) + ".";
                    default -> "broke off the connection." + check;
                });
    }

    private String setting(String name) {
        return names.settings() + "." + name;
    }
}
