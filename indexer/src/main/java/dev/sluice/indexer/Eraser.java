package dev.sluice.indexer;

import dev.sluice.core.Loop;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Projection;
import dev.sluice.store.Share;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/// Has the store rewrite its files without deleted data, four times within `kafka.erase-time`, since a file that is
/// being merged at one time is left for the next. The time of the last is in the store's commit, so restarts do not put
/// it off. Of several indexers, the one with the first partition does it for all.
final class Eraser implements AutoCloseable {
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);

    private final Loop loop;
    private volatile Instant erasedAt = Instant.now();
    private volatile boolean inCharge;

    Eraser(Projection store, Duration eraseTime) {
        Duration interval = eraseTime.dividedBy(4);
        this.loop = Loop.start("store-eraser", running -> {
            while (running.pause(LOOK_EVERY)) {
                Instant start = Instant.now();
                if (inCharge && start.isAfter(erasedAt.plus(interval))) {
                    store.expunge();
                    erasedAt = start;
                }
            }
        });
    }

    void resume(Share share, Optional<Checkpoint> last) {
        last.ifPresent(checkpoint -> erasedAt = checkpoint.erasedAt());
        inCharge = share.partitions().contains(0);
    }

    Instant erasedAt() {
        return erasedAt;
    }

    @Override
    public void close() {
        loop.close();
    }
}
