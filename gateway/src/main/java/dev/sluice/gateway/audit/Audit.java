package dev.sluice.gateway.audit;

import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.gateway.limits.Rates;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/// Takes entries without ever making a request wait. While Kafka is down they are buffered within a cap. Thread-safe.
public final class Audit implements AutoCloseable {
    static final int MAX_BUFFERED = 10_000;

    /// A flood of refusals must not fill the disk, or push the other entries out of the buffer.
    static final int REFUSALS_A_MINUTE = 600;

    private final Function<AuditEntry, CompletableFuture<?>> topic;
    private final Rates rates;
    private final InstantSource clock;
    private final BlockingQueue<AuditEntry> buffer = new LinkedBlockingQueue<>(MAX_BUFFERED);
    private final AtomicLong dropped = new AtomicLong();
    private final Deque<AuditEntry> sending = new ArrayDeque<>();
    private final Loop loop;

    public Audit(Function<AuditEntry, CompletableFuture<?>> topic, Rates rates, InstantSource clock) {
        this.clock = clock;
        this.topic = topic;
        this.rates = rates;
        this.loop = Loop.start("audit", this::send);
    }

    public Instant now() {
        return clock.instant();
    }

    public void record(AuditEntry entry) {
        boolean wanted =
                entry.kind() != AuditEntry.Kind.REFUSAL || rates.allows("audited refusals", REFUSALS_A_MINUTE, "");
        if (!wanted || !buffer.offer(entry)) {
            dropped.incrementAndGet();
        }
    }

    /// How many entries this node has not kept since it started.
    public long dropped() {
        return dropped.get();
    }

    @Override
    public void close() {
        loop.close();
    }

    private void send(Loop running) {
        boolean more;
        do {
            more = running.pause(Duration.ofMillis(100));
            if (sending.isEmpty()) {
                buffer.drainTo(sending, MAX_BUFFERED / 10);
            }
            List<CompletableFuture<?>> sent = new ArrayList<>();
            for (AuditEntry entry : sending) {
                sent.add(topic.apply(entry));
                if (sent.getLast().isCompletedExceptionally()) {
                    break;
                }
            }
            for (CompletableFuture<?> acknowledged : sent) {
                Sends.await(acknowledged);
                sending.removeFirst();
            }
        } while (more);
    }
}
