package dev.sluice.events.webhook;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.records.Event;
import dev.sluice.core.settings.Keys;
import dev.sluice.events.Published;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The events in hand, and the threads that post them. Those of one document go in order, and those of several side by
/// side, so an event that is refused holds back only its own document's. Thread-safe.
final class Deliveries implements AutoCloseable {
    static final int AT_ONCE = 16;

    private static final Logger LOG = LoggerFactory.getLogger(Deliveries.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(2);

    private record Parcel(Published published, Runnable done) {}

    /// One document's events.
    private static final class Lane {
        final Deque<Parcel> parcels = new ArrayDeque<>();
        final long number;
        int failures;

        /// By [Deliveries#now]. A first attempt is due from the start, and so goes before any second one.
        long due;

        Lane(long number) {
            this.number = number;
        }
    }

    private final long origin = System.nanoTime();
    private final Map<String, Lane> lanes = new HashMap<>();
    private final Queue<Lane> waiting = new PriorityQueue<>(
            Comparator.<Lane>comparingLong(lane -> lane.due).thenComparingLong(lane -> lane.number));
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Receiver receiver;
    private final Duration keep;
    private long lanesBegun;
    private int size;
    private int posting;
    private int failuresInARow;
    private long quietUntil;
    private long nextWarning;
    private boolean closed;

    /// @param keep how old an event may be and still be tried again
    Deliveries(Receiver receiver, Duration keep) {
        this.receiver = receiver;
        this.keep = keep;
        for (int thread = 0; thread < AT_ONCE; thread++) {
            threads.execute(this::work);
        }
    }

    synchronized void add(Published published, Runnable done) {
        Lane lane = lanes.computeIfAbsent(published.event().subject(), _ -> new Lane(lanesBegun++));
        lane.parcels.add(new Parcel(published, done));
        size++;
        if (lane.parcels.size() == 1) {
            waiting.add(lane);
            notifyAll();
        }
    }

    synchronized int size() {
        return size;
    }

    /// Gives the requests under way a moment to end, so that they are not repeated.
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        threads.shutdown();
        try {
            threads.awaitTermination(TIME_TO_FINISH.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threads.shutdownNow();
    }

    private void work() {
        try {
            for (Parcel parcel; (parcel = take()) != null; ) {
                finish(parcel, receiver.post(parcel.published()));
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized @Nullable Parcel take() throws InterruptedException {
        while (!closed) {
            Lane first = waiting.peek();
            if (first == null || receiver.isGone() || (receiverIsDown() && posting > 0)) {
                wait();
            } else if (Math.max(first.due, quietUntil) > now()) {
                TimeUnit.NANOSECONDS.timedWait(this, Math.max(first.due, quietUntil) - now());
            } else {
                posting++;
                return waiting.remove().parcels.getFirst();
            }
        }
        return null;
    }

    private synchronized void finish(Parcel parcel, Optional<Receiver.Failure> failure) {
        Event event = parcel.published().event();
        Lane lane = requireNonNull(lanes.get(event.subject()));
        posting--;
        if (failure.isPresent() && receiver.isGone()) {
            // It stays owed, so the committed offset does not pass it.
            return;
        }
        if (failure.isPresent()) {
            backOff(lane, event, failure.get());
        } else {
            failuresInARow = 0;
        }
        boolean tooOld = failure.isPresent() && event.time().plus(keep).isBefore(Instant.now());
        if (tooOld) {
            LOG.error("The webhook never took {}, and it is now older than {}", event.id(), Keys.KEEP_EVENTS.key());
        }
        if (failure.isEmpty() || tooOld) {
            lane.parcels.remove().done().run();
            lane.failures = 0;
            lane.due = 0;
            size--;
        }
        if (lane.parcels.isEmpty()) {
            lanes.remove(event.subject());
        } else {
            waiting.add(lane);
        }
        notifyAll();
    }

    private void backOff(Lane lane, Event event, Receiver.Failure failure) {
        // The same few events that fail again and again say nothing about the receiver.
        if (receiverIsDown() ? posting == 0 : lane.failures == 0) {
            failuresInARow++;
        }
        lane.due = now() + pause(lane.failures++);
        long rest = receiverIsDown() ? pause(failuresInARow - AT_ONCE) : 0;
        quietUntil = Math.max(quietUntil, now() + Math.max(rest, failure.pause().toNanos()));
        if (now() >= nextWarning) {
            nextWarning = now() + TimeUnit.MINUTES.toNanos(1);
            LOG.warn("The webhook did not take {} ({}). {} events wait for it.", event.id(), failure.why(), size);
        }
    }

    /// Then one request at a time looks whether it is back.
    private boolean receiverIsDown() {
        return failuresInARow >= AT_ONCE;
    }

    private static long pause(int failuresBefore) {
        long longest = Math.min(FIRST_PAUSE.toNanos() << Math.min(failuresBefore, 16), LONGEST_PAUSE.toNanos());
        return ThreadLocalRandom.current().nextLong(longest * 3 / 4, longest);
    }

    private long now() {
        return System.nanoTime() - origin;
    }
}
