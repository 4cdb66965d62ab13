package dev.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.AccessEntry.KnowledgeBase;
import dev.sluice.core.records.Format;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RegistryTest {
    private static final Scope MANUALS = new Scope(Scope.DEFAULT_NAME, "manuals");

    private final Registry registry = new Registry(own -> (key, entry) -> {
        own.apply(key, entry);
        return CompletableFuture.completedFuture(null);
    });

    @Test
    void aKnowledgeBaseBeginsWhenItWasLastCreated() {
        registry.save(new KnowledgeBase(MANUALS, Instant.ofEpochSecond(7)));

        assertThat(registry.createdAt(MANUALS)).contains(Instant.ofEpochSecond(7));
        assertThat(registry.createdAt(Scope.DEFAULT)).contains(Instant.EPOCH);
    }

    @Test
    void oneWhoseRecordHasNoTimeBeginsWithItsTenant() {
        String written = new String(Format.write(new KnowledgeBase(MANUALS, Instant.ofEpochSecond(7))), UTF_8);
        String older = written.replaceFirst(",\"created_?[aA]t\":[^,}]+", "");
        registry.save(Format.read(older.getBytes(UTF_8), AccessEntry.class));

        assertThat(registry.exists(MANUALS)).isTrue();
        assertThat(registry.createdAt(MANUALS)).contains(Instant.EPOCH);
    }
}
