package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The one form of every error: `detail`, `error_code` and `request_id`.
final class Errors {
    static final String REQUEST_ID = "X-Request-ID";

    private static final Logger LOG = LoggerFactory.getLogger(Errors.class);

    /// @param error the detail again, where Ollama's clients look for it
    private record Form(
            String detail,
            ErrorCode errorCode,
            String requestId,
            @Nullable String error) {}

    private Errors() {}

    static String newRequestId() {
        return "req-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    static void answer(Exception failure, Context context) {
        String requestId = context.res().getHeader(REQUEST_ID);
        SluiceException refusal = known(failure);
        if (refusal == null) {
            LOG.error("Request {} failed", requestId, failure);
            refusal = new SluiceException(
                    ErrorCode.INTERNAL_ERROR, "Sluice failed. Its log has the cause, under this request_id.");
        }
        Problem problem = refusal.problem();
        if (problem.code() == ErrorCode.RATE_LIMITED) {
            Refusals.slowDown();
        }
        if (context.res().isCommitted()) {
            return;
        }
        if (problem.code() == ErrorCode.PAYLOAD_TOO_LARGE || problem.code() == ErrorCode.REQUEST_TIMEOUT) {
            context.header("Connection", "close");
        } else if (problem.code() == ErrorCode.UNAUTHORIZED) {
            context.header("WWW-Authenticate", "Bearer");
        } else if (problem.code().isTransient()) {
            context.header(
                    "Retry-After",
                    Long.toString(Math.max(1, Math.ceilDiv(refusal.retryAfter().toMillis(), 1000))));
        }
        context.status(problem.code().status())
                .contentType(Exchange.JSON)
                .result(Json.MAPPER.writeValueAsBytes(new Form(
                        problem.detail(),
                        problem.code(),
                        requestId,
                        context.path().startsWith("/api/") ? problem.detail() : null)));
    }

    static void noRoute(HttpResponseException failure, Context context) {
        answer(
                new SluiceException(ErrorCode.NOT_FOUND, "No route has this method and path. /docs lists them."),
                context);
    }

    /// Answers what Jetty refuses by itself: a malformed request line, address or header.
    static boolean beforeRouting(Request request, Response response, Callback callback) {
        Form body = new Form(
                "The request is not valid HTTP: " + HttpStatus.getMessage(response.getStatus()) + ".",
                ErrorCode.INVALID_REQUEST,
                newRequestId(),
                null);
        response.getHeaders().put("Content-Type", Exchange.JSON);
        response.write(true, ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(body)), callback);
        return true;
    }

    /// A parser that reads the body may have wrapped the refusal that reading it threw.
    static @Nullable SluiceException known(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SluiceException refusal) {
                return refusal;
            }
        }
        return null;
    }
}
