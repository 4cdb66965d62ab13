package dev.sluice.models.remote;

import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Decides when a call to the LLM may start. The limit halves when the service is overloaded or down, and grows by one
/// for each round of successes. Answers go first, and extraction leaves some places free for them. After a failure
/// extraction pauses as a whole, so an outage is probed by one call at a time. Thread-safe.
final class Throttle {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    /// @param round how often the limit had been lowered when it started
    record Place(Llm.Purpose purpose, int round) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<Condition> answersWaiting = new ArrayDeque<>();
    private final Deque<Condition> extractionsWaiting = new ArrayDeque<>();
    private final int most;
    private double limit;
    private int answers;
    private int extractions;
    private int round;
    private long pause;
    private long pausedUntil = System.nanoTime();

    Throttle(int most) {
        this.most = most;
        this.limit = most;
    }

    /// Waits for a place, first come first served. Empty if there was none in time.
    Optional<Place> enter(Llm.Purpose purpose, Duration patience) throws InterruptedException {
        boolean answer = purpose == Llm.Purpose.ANSWER;
        Deque<Condition> queue = answer ? answersWaiting : extractionsWaiting;
        Condition turn = lock.newCondition();
        long start = System.nanoTime();
        lock.lock();
        try {
            queue.add(turn);
            while (true) {
                long now = System.nanoTime();
                long paused = answer ? 0 : pausedUntil - now;
                long left = TimeUnit.NANOSECONDS.convert(patience) - (now - start);
                boolean first = queue.getFirst().equals(turn);
                if (first && paused <= 0 && (answer ? fitsAnswer() : fitsExtraction())) {
                    answers += answer ? 1 : 0;
                    extractions += answer ? 0 : 1;
                    return Optional.of(new Place(purpose, round));
                }
                if (left <= 0) {
                    return Optional.empty();
                }
                turn.awaitNanos(first && paused > 0 ? Math.min(paused, left) : left);
            }
        } finally {
            queue.remove(turn);
            wakeFirsts();
            lock.unlock();
        }
    }

    /// @param failure null after a success
    void leave(Place place, @Nullable ModelException failure) {
        lock.lock();
        try {
            answers -= place.purpose() == Llm.Purpose.ANSWER ? 1 : 0;
            extractions -= place.purpose() == Llm.Purpose.ANSWER ? 0 : 1;
            if (failure == null) {
                limit = Math.min(most, limit + 1 / limit);
                pause = 0;
            } else if (failure.mayPass() || failure.kind() == ModelException.Kind.MISCONFIGURED) {
                backOff(place, failure.retryAfter());
            }
            wakeFirsts();
        } finally {
            lock.unlock();
        }
    }

    /// Calls that were in flight together fail together, and count once.
    private void backOff(Place place, Duration asked) {
        if (place.round() == round) {
            round++;
            limit = Math.max(1, Math.min(limit, answers + extractions + 1) / 2);
            pause = Math.clamp(2 * pause, FIRST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos());
        }
        long until = System.nanoTime() + Math.max(pause, asked.toNanos());
        pausedUntil = until - pausedUntil > 0 ? until : pausedUntil;
    }

    /// Extractions that started under a higher limit do not count against an answer.
    private boolean fitsAnswer() {
        return answers < (int) limit && answers + extractions < most;
    }

    private boolean fitsExtraction() {
        return answersWaiting.isEmpty()
                && answers + extractions < (int) limit
                && extractions < Math.max(1, most - Math.ceilDiv(most, 8));
    }

    private void wakeFirsts() {
        Stream.of(answersWaiting.peek(), extractionsWaiting.peek())
                .filter(Objects::nonNull)
                .forEach(Condition::signal);
    }
}
