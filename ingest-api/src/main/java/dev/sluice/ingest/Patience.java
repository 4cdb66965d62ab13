package dev.sluice.ingest;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/// How long a write waits for reads to show it, before it is answered as only accepted.
public final class Patience {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(5);

    private final long deadline = System.nanoTime() + LIMIT.toNanos();

    /// The first thing that the look finds, or nothing once time is up.
    public <T> Optional<T> await(Supplier<Optional<T>> look) {
        Optional<T> found = look.get();
        while (found.isEmpty() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL.toNanos());
            found = look.get();
        }
        return found;
    }
}
