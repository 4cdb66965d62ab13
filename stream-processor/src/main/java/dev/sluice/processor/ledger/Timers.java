package dev.sluice.processor.ledger;

import dev.sluice.core.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/// Things to do after one fixed delay. Equal delays keep the queue in order of time.
final class Timers {
    private static final int MOST_AT_ONCE = 20_000;

    record Timer(Instant setAt, Scope scope, String id) {}

    private final Books books;
    private final Fifo<Timer> queue;
    private final Duration delay;

    Timers(Books books, String name, Duration delay) {
        this.books = books;
        this.queue = new Fifo<>(books, "timers/" + name, Timer.class);
        this.delay = delay;
    }

    void set(Scope scope, String id) {
        queue.add(new Timer(books.now(), scope, id));
    }

    void fire(Consumer<Timer> action) {
        Instant due = books.now().minus(delay);
        for (int fired = 0; fired < MOST_AT_ONCE; fired++) {
            Timer timer = queue.pollIf(next -> !next.setAt().isAfter(due));
            if (timer == null) {
                return;
            }
            action.accept(timer);
        }
    }
}
