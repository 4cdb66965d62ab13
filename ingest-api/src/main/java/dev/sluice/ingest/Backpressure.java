package dev.sluice.ingest;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.settings.Units;
import java.util.function.LongSupplier;

/// Refuses uploads while too much waits to be parsed, if the disk could not hold them, or if they took too long.
final class Backpressure {
    /// Left for the index, the deletes and the work in hand.
    private static final long DISK_RESERVE = 256L << 20;

    private final Holdings holdings;
    private final long limit;
    private final Erasure erasure;
    private final LongSupplier freeDisk;

    Backpressure(Holdings holdings, Settings settings, LongSupplier freeDisk) {
        this.holdings = holdings;
        this.limit = settings.get(Keys.BACKLOG_SIZE);
        this.erasure = Erasure.of(settings);
        this.freeDisk = freeDisk;
    }

    void checkTime(long begunNanos) {
        erasure.checkUpload(begunNanos);
    }

    void check(long incoming) {
        long waiting = holdings.backlog();
        // An empty backlog takes any upload: one that is larger than the limit would otherwise wait for ever.
        if (waiting > 0 && waiting + incoming > limit) {
            throw new SluiceException(
                    ErrorCode.BACKLOG_FULL,
                    Units.size(waiting) + " of uploads wait to be parsed, and " + Keys.BACKLOG_SIZE.key() + " is "
                            + Units.size(limit) + ". Send this again after the time in Retry-After.");
        }
        checkDisk(waiting + 2 * incoming);
    }

    /// @param needed what is still to be written, by uploads and by unpacking them
    void checkDisk(long needed) {
        long free = freeDisk.getAsLong();
        if (free - DISK_RESERVE < needed) {
            throw new SluiceException(
                    ErrorCode.BACKLOG_FULL,
                    "The server's disk has only " + Units.size(free) + " free. Send this again when the backlog has "
                            + "been worked off or space has been freed.");
        }
    }
}
