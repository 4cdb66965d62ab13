package dev.sluice.ingest;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Units;
import java.util.function.LongSupplier;

/// Refuses uploads while too much waits to be parsed, or the disk could not hold them.
final class Backpressure {
    /// Left for the index, the deletes and the work in hand.
    private static final long DISK_RESERVE = 256L << 20;

    private final Holdings holdings;
    private final long limit;
    private final LongSupplier freeDisk;

    Backpressure(Holdings holdings, long limit, LongSupplier freeDisk) {
        this.holdings = holdings;
        this.limit = limit;
        this.freeDisk = freeDisk;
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
