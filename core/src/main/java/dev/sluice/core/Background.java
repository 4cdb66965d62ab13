package dev.sluice.core;

import java.lang.foreign.ValueLayout;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Work that gives way to requests, the ledger and the indexer when cores are short. A process that such a thread
/// starts has its priority too.
public enum Background {
    /// Parsing, chunking and merging. Being the slowest stage, it leaves no queue before the others, in which a single
    /// upload would wait.
    BULK(5),

    /// Gets a thirtieth of a contested core. With less, a thread could keep the JVM's garbage collector waiting.
    EMBEDDING(15);

    private static final Logger LOG = LoggerFactory.getLogger(Background.class);

    private final int nice;

    Background(int nice) {
        this.nice = nice;
    }

    /// Makes daemon threads of this priority, numbered after the prefix.
    public ThreadFactory threads(String prefix) {
        ThreadFactory plain = Thread.ofPlatform().name(prefix, 0).daemon().factory();
        return work -> plain.newThread(() -> {
            enter();
            work.run();
        });
    }

    /// Lowers the calling thread's priority for good. On Linux the JVM ignores its own priorities, and `setpriority`
    /// for "this process" changes only the calling thread.
    @SuppressWarnings("ThreadPriorityCheck") // Nothing but speed depends on it.
    public void enter() {
        Thread.currentThread().setPriority(this == BULK ? Thread.NORM_PRIORITY - 1 : Thread.MIN_PRIORITY);
        if (System.getProperty("os.name").equals("Linux")) {
            try {
                LibC.function("setpriority", ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_INT)
                        .invokeExact(0, 0, nice);
            } catch (Throwable e) {
                LOG.warn("Background work runs at normal priority, and may slow down queries", e);
            }
        }
    }
}
