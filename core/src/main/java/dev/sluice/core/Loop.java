package dev.sluice.core;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// A thread that runs one body until it is closed, and starts the body again after a failure.
public final class Loop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    private static final long FIRST_PAUSE_MILLIS = 100;

    /// A body that worked for this long has recovered from earlier failures.
    private static final Duration LONG_RUN = Duration.ofMinutes(5);

    /// Opens what it needs, works while [Loop#running], and closes it again.
    @FunctionalInterface
    public interface Body {
        void run(Loop loop) throws Exception;
    }

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;

    private Loop(String name, Body body) {
        this.thread = Thread.ofPlatform().name(name).daemon().unstarted(() -> repeat(name, body));
    }

    public static Loop start(String name, Body body) {
        Loop loop = new Loop(name, body);
        loop.thread.start();
        return loop;
    }

    public boolean running() {
        return closed.getCount() > 0;
    }

    /// Waits for that long, or until the loop is closed. Returns whether it is still running.
    public boolean pause(Duration time) {
        try {
            return !closed.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            closed.countDown();
            return false;
        }
    }

    /// For a body that has nothing more to do: it is not run again.
    public void finish() {
        closed.countDown();
    }

    /// Waits a while for the body to return. The thread is not interrupted, since that closes Lucene's files.
    @Override
    public void close() {
        closed.countDown();
        try {
            thread.join(Duration.ofSeconds(15));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(String name, Body body) {
        long pauseMillis = FIRST_PAUSE_MILLIS;
        while (running()) {
            long begun = System.nanoTime();
            try {
                body.run(this);
            } catch (Exception e) {
                if (running()) {
                    LOG.warn("{} failed and starts again", name, e);
                    if (System.nanoTime() - begun > LONG_RUN.toNanos()) {
                        pauseMillis = FIRST_PAUSE_MILLIS;
                    }
                    pause(Duration.ofMillis(pauseMillis));
                    pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE.toMillis());
                }
            }
        }
    }
}
