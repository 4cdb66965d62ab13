package dev.sluice.gateway.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.records.AccessEntry.Grant;
import dev.sluice.core.records.AccessEntry.KnowledgeBase;
import dev.sluice.core.records.AccessEntry.Role;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.access.Credential;
import dev.sluice.gateway.access.Registry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AuditRoutesTest {
    private static final Scope MANUALS = new Scope(Scope.DEFAULT_NAME, "manuals");

    private final Registry registry = new Registry(own -> (key, entry) -> {
        own.apply(key, entry);
        return CompletableFuture.completedFuture(null);
    });

    @Test
    void aNarrowedAdminSeesNothingOfAnEarlierKnowledgeBaseOfTheSameName() {
        registry.save(new KnowledgeBase(MANUALS, Instant.ofEpochSecond(7)));

        assertThat(sees(List.of("manuals"), MANUALS, 8)).isTrue();
        assertThat(sees(List.of("manuals"), MANUALS, 6)).isFalse();
        assertThat(sees(List.of(), MANUALS, 6)).isTrue();
    }

    @Test
    void anAdminSeesNothingBeyondItsGrant() {
        assertThat(sees(List.of("manuals"), Scope.DEFAULT, 8)).isFalse();
        assertThat(sees(List.of(), new Scope("acme", Scope.DEFAULT_NAME), 8)).isFalse();
    }

    private boolean sees(List<String> kbs, Scope where, int second) {
        Grant grant = new Grant(Scope.DEFAULT_NAME, Role.ADMIN, kbs, List.of());
        Caller admin = new Caller(new Credential(Credential.Kind.SERVICE, "key/a", grant, null), MANUALS);
        AuditEntry entry = new AuditEntry(
                Instant.ofEpochSecond(second),
                AuditEntry.Kind.QUESTION,
                "req-1",
                where,
                null,
                null,
                "192.0.2.1",
                "POST /query",
                Map.of());
        return AuditRoutes.isVisibleTo(admin, entry, registry);
    }
}
