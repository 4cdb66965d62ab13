package dev.sluice.core.records;

import dev.sluice.core.Scope;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A record on `audit`.
///
/// @param caller the key's id, the user's name, or a visitor's session
/// @param onBehalfOf what the caller sent as `X-User-ID`
public record AuditEntry(
        Instant at,
        Kind kind,
        String requestId,
        @Nullable Scope scope,
        @Nullable String caller,
        @Nullable String onBehalfOf,
        String address,
        String route,
        Map<String, Object> details) {
    public enum Kind {
        QUESTION,
        FEEDBACK,
        REFUSAL,
        ADMIN
    }
}
