package dev.sluice.ingest;

import dev.sluice.core.SluiceException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/// How long a write waits for reads to show it, before it is answered as only accepted.
public final class Patience {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(5);

    private final long start = System.nanoTime();

    /// The first thing that the look finds, or nothing once time is up.
    public <T> Optional<T> await(Supplier<Optional<T>> look) {
        Optional<T> found = attempt(look);
        for (long waited; found.isEmpty() && (waited = System.nanoTime() - start) < LIMIT.toNanos(); ) {
            LockSupport.parkNanos(Math.max(POLL.toNanos(), waited / 20));
            found = attempt(look);
        }
        return found;
    }

    /// The command is safe already, so a store that is down is no reason to tell the caller that it failed.
    private static <T> Optional<T> attempt(Supplier<Optional<T>> look) {
        try {
            return look.get();
        } catch (SluiceException e) {
            if (e.code().isTransient()) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
