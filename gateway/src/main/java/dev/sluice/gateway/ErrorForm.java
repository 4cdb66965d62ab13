package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import java.util.Map;
import java.util.TreeMap;

/// How a route writes its refusals. Sluice has one form, and a door that speaks another protocol has that protocol's.
@FunctionalInterface
public interface ErrorForm {
    ErrorForm SLUICE = refusal -> new Reply(refusal.status(), refusal);

    /// What there is to say, and Sluice's own form of it.
    record Refusal(String detail, ErrorCode errorCode, String requestId) {
        public int status() {
            return errorCode.status();
        }

        /// Sluice's form, with the `error` that another protocol's clients read.
        public Map<String, Object> withError(Object error) {
            return new TreeMap<>(
                    Map.of("detail", detail, "error_code", errorCode, "request_id", requestId, "error", error));
        }
    }

    record Reply(int status, Object body) {}

    Reply of(Refusal refusal);
}
