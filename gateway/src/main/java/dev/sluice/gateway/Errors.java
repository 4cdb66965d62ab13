package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Turns failures into responses.
final class Errors {
    static final String REQUEST_ID = "X-Request-ID";

    private static final Logger LOG = LoggerFactory.getLogger(Errors.class);

    private Errors() {}

    static String newRequestId() {
        return "req-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    /// A parser that reads the body may have wrapped the refusal that reading it threw. Any other failure is Sluice's
    /// own: it is logged, and the caller hears nothing of its cause.
    static SluiceException refusal(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SluiceException refusal) {
                return refusal;
            }
        }
        LOG.error("A request failed", failure);
        return new SluiceException(
                ErrorCode.INTERNAL_ERROR, "Sluice failed. Its log has the cause, under this request_id.");
    }

    static void answer(SluiceException refusal, ErrorForm form, Context context) {
        Problem problem = refusal.problem();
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
        ErrorForm.Reply reply = form.of(new ErrorForm.Refusal(
                problem.detail(), problem.code(), context.res().getHeader(REQUEST_ID)));
        Lingering.respond(
                context.status(reply.status()).contentType(Exchange.JSON).result(""),
                Json.MAPPER.writeValueAsBytes(reply.body()));
    }

    /// Answers what Jetty refuses by itself: a malformed request line, address or header.
    static boolean beforeRouting(Request request, Response response, Callback callback) {
        ErrorForm.Refusal body = new ErrorForm.Refusal(
                "The request is not valid HTTP: " + HttpStatus.getMessage(response.getStatus()) + ".",
                ErrorCode.INVALID_REQUEST,
                newRequestId());
        response.getHeaders().put("Content-Type", Exchange.JSON);
        response.write(true, ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(body)), callback);
        return true;
    }
}
