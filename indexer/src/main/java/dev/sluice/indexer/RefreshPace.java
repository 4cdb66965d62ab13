package dev.sluice.indexer;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/// Decides when to refresh. Refreshes may take a small share of the time, which can be saved up: after a quiet spell
/// every write shows at once, and under load many writes share a refresh.
final class RefreshPace {
    enum Urgency {
        /// Nobody waits for it.
        LATER,
        SOON,
        /// A caller's request waits for it.
        NOW
    }

    private static final int SHARE = 40;
    private static final long MOST_SAVED = Duration.ofMillis(400).toNanos();
    private static final long LONGEST_WAIT = Duration.ofSeconds(1).toNanos();

    /// Those who upload one document watch for it. So many of them at most get a shorter wait, whatever the load.
    private static final int FEW = 8;

    private static final long WAIT_OF_FEW = Duration.ofMillis(300).toNanos();

    private final LongSupplier nanos;
    private @Nullable Urgency waiting;
    private int watched;
    private long refreshedAt;
    private long saved = MOST_SAVED;

    RefreshPace(LongSupplier nanos) {
        this.nanos = nanos;
        this.refreshedAt = nanos.getAsLong();
    }

    void wrote(Urgency urgency) {
        if (waiting == null || urgency.compareTo(waiting) > 0) {
            waiting = urgency;
        }
    }

    /// Notes a step of a single upload.
    void wroteWatched() {
        watched++;
    }

    boolean isWaiting() {
        return waiting != null;
    }

    boolean isDue() {
        long elapsed = nanos.getAsLong() - refreshedAt;
        return switch (waiting) {
            case null -> false;
            case NOW -> true;
            case SOON ->
                elapsed >= (watched > 0 && watched <= FEW ? WAIT_OF_FEW : LONGEST_WAIT) || saved + elapsed / SHARE > 0;
            case LATER -> elapsed >= 2 * LONGEST_WAIT;
        };
    }

    void refresh(Runnable refresh) {
        long start = nanos.getAsLong();
        refresh.run();
        long end = nanos.getAsLong();
        saved = Math.max(
                Math.min(saved + (start - refreshedAt) / SHARE, MOST_SAVED) - (end - start), -LONGEST_WAIT / SHARE);
        refreshedAt = end;
        waiting = null;
        watched = 0;
    }
}
