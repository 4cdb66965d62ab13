package dev.sluice.gateway.access;

import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.AccessEntry.Grant;
import org.jspecify.annotations.Nullable;

/// Whom a request has proved to be.
///
/// @param id unique among all callers, and no secret
/// @param rate requests a minute, for a key that has such a limit
public record Credential(
        Kind kind, String id, Grant grant, @Nullable Integer rate) {
    public enum Kind {
        /// The first key, which alone spans tenants.
        OPERATOR,
        SERVICE,
        USER,
        VISITOR
    }

    static Credential of(AccessEntry.User user) {
        return new Credential(Kind.USER, user.key(), user.grant(), null);
    }
}
