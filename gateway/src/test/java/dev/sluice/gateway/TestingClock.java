package dev.sluice.gateway;

import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.Format;
import dev.sluice.gateway.access.Registry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;

/// Time that passes only when a test says so.
public final class TestingClock implements InstantSource {
    private volatile Instant now = Instant.parse("2030-05-01T12:00:00Z");

    @Override
    public Instant instant() {
        return now;
    }

    public void pass(Duration time) {
        now = Instant.ofEpochMilli(millis()).plus(time);
    }

    /// A registry whose changes take effect at once, as if through a topic.
    public static Registry registry() {
        return new Registry(registry -> (key, entry) -> {
            registry.apply(key, entry == null ? null : Format.read(Format.write(entry), AccessEntry.class));
            return CompletableFuture.completedFuture(true);
        });
    }
}
