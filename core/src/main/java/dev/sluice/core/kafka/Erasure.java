package dev.sluice.core.kafka;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.settings.Units;
import java.time.Duration;

/// How `kafka.erase-time` is shared out among the waits that erasure takes.
///
/// @param step one of several waits in a row: for a segment to close, for the cleaner, and for a tick before each
/// @param grace a blob that no command points to within this time of its first byte counts as left behind
/// @param lastChance how long such a blob is kept still, in case its command was only delayed
public record Erasure(Duration step, Duration grace, Duration lastChance) {
    public static final Duration LONGEST_GRACE = Duration.ofHours(6);

    public static Erasure of(Settings settings) {
        long millis = settings.get(Keys.ERASE_TIME).toMillis();
        long grace = Math.clamp(millis / 4, 30_000, LONGEST_GRACE.toMillis());
        return new Erasure(
                Duration.ofMillis(Math.max(millis / 8, 100)),
                Duration.ofMillis(grace),
                Duration.ofMillis(Math.max(grace / 6, 15_000)));
    }

    /// Refuses an upload whose first bytes may have been swept away.
    public void checkUpload(long begunNanos) {
        if (System.nanoTime() - begunNanos > grace.toNanos()) {
            throw new SluiceException(
                    ErrorCode.REQUEST_TIMEOUT,
                    "An upload may take " + Units.time(grace) + ". Send less at once, or from nearer to the server.");
        }
    }
}
