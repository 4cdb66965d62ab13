package dev.sluice.store.opensearch;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/// An error that OpenSearch answered with. Its reason may quote a document, so the message leaves that out.
final class Refusal extends RuntimeException {
    final int status;
    final String type;
    final String reason;

    Refusal(int status, JsonNode error) {
        JsonNode root =
                error.path("root_cause").has(0) ? error.path("root_cause").get(0) : error;
        this.status = status;
        this.type = root.path("type").asString("");
        this.reason = root.path("reason").asString("");
    }

    /// The refusal behind a failure, if OpenSearch answered at all.
    static Optional<Refusal> behind(RuntimeException failure) {
        return failure.getCause() instanceof Refusal refusal ? Optional.of(refusal) : Optional.empty();
    }

    static boolean is(RuntimeException failure, String type) {
        return behind(failure).filter(refusal -> refusal.type.equals(type)).isPresent();
    }

    /// What to throw: a request that OpenSearch cannot understand is our fault, and all else may pass.
    SluiceException failure() {
        return status == 400
                ? new SluiceException(ErrorCode.INTERNAL_ERROR, "The store refused a request (" + type + ").", this)
                : Connection.unavailable(this);
    }

    @Override
    public String getMessage() {
        return ("OpenSearch answered " + status + " " + type).strip();
    }
}
