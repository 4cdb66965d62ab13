package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Scope;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A record on `access`, the compacted topic that every node holds in memory. A null value removes the key.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface AccessEntry {
    String key();

    /// Each role may do all that the ones before it may.
    enum Role {
        READ,
        WRITE,
        ADMIN;

        public boolean covers(Role needed) {
            return compareTo(needed) >= 0;
        }
    }

    /// What a key or a user may do.
    ///
    /// @param kbs the knowledge bases that it is narrowed to; empty for all of its tenant's
    record Grant(String tenant, Role role, List<String> kbs, List<String> groups) {
        public boolean reaches(String kb) {
            return kbs.isEmpty() || kbs.contains(kb);
        }
    }

    /// Every tenant has a knowledge base `default`.
    record Tenant(
            String id,
            @Nullable Long quotaDocuments,
            @Nullable Long quotaBytes,
            Instant createdAt) implements AccessEntry {
        @Override
        public String key() {
            return "tenant/" + id;
        }
    }

    /// @param createdAt null where it is not known
    record KnowledgeBase(Scope scope, @Nullable Instant createdAt) implements AccessEntry {
        public static String key(Scope scope) {
            return "kb/" + scope.key();
        }

        @Override
        public String key() {
            return key(scope);
        }
    }

    /// A service's key. The secret is random, so a plain hash keeps it.
    ///
    /// @param rate requests a minute, if they are limited
    record ServiceKey(
            String id,
            String name,
            String secretHash,
            Grant grant,
            @Nullable Integer rate,
            Instant createdAt) implements AccessEntry {
        @Override
        public String key() {
            return "key/" + id;
        }
    }

    /// @param fromSettings whether `auth.users` made it, and so also removes it
    record User(String name, String passwordHash, Grant grant, boolean fromSettings, Instant createdAt)
            implements AccessEntry {
        @Override
        public String key() {
            return "user/" + name + "/" + grant.tenant();
        }
    }

    /// A node's sign of life, with the LLM tokens that it has spent or reserved on one UTC day.
    record Node(String id, Instant at, LocalDate day, long tokens, long visitorTokens) implements AccessEntry {
        @Override
        public String key() {
            return "node/" + id;
        }
    }
}
