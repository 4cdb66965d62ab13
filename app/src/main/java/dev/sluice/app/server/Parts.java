package dev.sluice.app.server;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// What a node has started, to be closed in the reverse order. Thread-safe, since a signal may come during the start.
final class Parts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Parts.class);

    private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();

    <T extends AutoCloseable> T own(T part) {
        started.add(part);
        return part;
    }

    @Override
    public void close() {
        for (AutoCloseable part; (part = started.pollLast()) != null; ) {
            try {
                part.close();
            } catch (Exception e) {
                LOG.warn("Could not close {}", part.getClass().getSimpleName(), e);
            }
        }
    }
}
