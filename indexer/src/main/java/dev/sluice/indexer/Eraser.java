package dev.sluice.indexer;

import dev.sluice.core.Loop;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Projection;
import java.time.Duration;
import java.time.Instant;

/// Has the store rewrite its files without deleted data, four times within `kafka.erase-time`, since a file that is
/// being merged at one time is left for the next. The time of the last is in the store's commit, so restarts do not put
/// it off.
final class Eraser implements AutoCloseable {
    private final Loop loop;
    private volatile Instant erasedAt;

    Eraser(Projection store, Duration eraseTime) {
        this.erasedAt = store.checkpoint().map(Checkpoint::erasedAt).orElseGet(Instant::now);
        Duration interval = eraseTime.dividedBy(4);
        this.loop = Loop.start("store-eraser", running -> {
            while (running.pause(Duration.between(Instant.now(), erasedAt.plus(interval)))) {
                Instant start = Instant.now();
                store.expunge();
                erasedAt = start;
            }
        });
    }

    Instant erasedAt() {
        return erasedAt;
    }

    @Override
    public void close() {
        loop.close();
    }
}
