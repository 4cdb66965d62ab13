package dev.sluice.processor.runner;

import dev.sluice.core.records.Job;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Decides which tasks run, so that slow ones delay no others. Thread-safe.
///
/// A task holds a [Place] in one lane. When it proves to belong in another, it moves there as soon as there is room,
/// and goes on working meanwhile. Only if it keeps others waiting where it is, is it stopped, to be run again later.
final class Lanes {
    enum Lane {
        QUICK,
        SLOW,
        UNPACK
    }

    /// @param quick places in the quick lane. It has one more, which bulk tasks cannot take
    /// @param firstDeadline how long a task works before it belongs in the slow lane
    /// @param singlePatience how long the queue of single uploads may stand still before a task is stopped for it
    /// @param bulkPatience the same for bulk tasks
    record Plan(
            int quick, int slow, int unpack, Duration firstDeadline, Duration singlePatience, Duration bulkPatience) {
        static Plan forWorkers(int workers) {
            int others = Math.max(2, workers / 2);
            return new Plan(
                    workers,
                    others,
                    Math.max(2, workers / 4),
                    Duration.ofSeconds(2),
                    Duration.ofMillis(500),
                    Duration.ofSeconds(15));
        }
    }

    private final Plan plan;
    private final Executor threads;
    private final LongSupplier nanoTime;

    /// In the order in which they are served.
    private final List<Line> lines = new ArrayList<>();

    /// In the order in which they began.
    private final List<Place> places = new ArrayList<>();

    Lanes(Plan plan, Executor threads, LongSupplier nanoTime) {
        this.plan = plan;
        this.threads = threads;
        this.nanoTime = nanoTime;
        for (Lane lane : Lane.values()) {
            for (Job.Priority priority : Job.Priority.values()) {
                lines.add(new Line(lane, priority));
            }
        }
    }

    /// Runs the task on a thread of its own once the lane has a place. The place is freed when the task returns.
    synchronized void submit(Lane lane, Job.Priority priority, Consumer<Place> task) {
        Line line = lines.stream()
                .filter(each -> each.lane == lane && each.priority == priority)
                .findFirst()
                .orElseThrow();
        if (line.tasks.isEmpty()) {
            line.stillSince = nanoTime.getAsLong();
        }
        line.tasks.add(task);
        dispatch();
    }

    synchronized boolean hasRoom(Lane lane) {
        return count(lane, _ -> true)
                < switch (lane) {
                    case QUICK -> plan.quick() + 1;
                    case SLOW -> plan.slow();
                    case UNPACK -> plan.unpack();
                };
    }

    /// Applies the deadlines. Call it several times a second.
    synchronized void tick() {
        for (Place place : places) {
            if (place.overdue() && place.wanted == null) {
                place.wanted = Lane.SLOW;
            }
            place.tryMove();
        }
        dispatch();
        lines.stream().filter(Line::stalled).forEach(this::makeRoom);
    }

    /// Forgets the tasks that have not begun.
    synchronized void clear() {
        lines.forEach(line -> line.tasks.clear());
    }

    /// Stops the task with the least work to lose among those that block this line and belong elsewhere.
    private void makeRoom(Line line) {
        places.reversed().stream()
                .filter(place -> place.lane == line.lane && place.wanted != place.lane && place.overdue())
                .filter(place -> place.priority != Job.Priority.SLOW && !place.stopped)
                .filter(place -> !hasRoom(line.lane) || place.priority == Job.Priority.BULK)
                .findFirst()
                .ifPresent(place -> {
                    line.stillSince = nanoTime.getAsLong();
                    place.stopped = true;
                    place.interrupt.run();
                });
    }

    private void dispatch() {
        for (Line line : lines) {
            while (!line.tasks.isEmpty() && admits(line)) {
                Consumer<Place> task = line.tasks.remove();
                Place place = new Place(line.lane, line.priority);
                places.add(place);
                line.stillSince = nanoTime.getAsLong();
                threads.execute(() -> {
                    try {
                        task.accept(place);
                    } finally {
                        free(place);
                    }
                });
            }
        }
    }

    private boolean admits(Line line) {
        boolean bulk = line.lane == Lane.QUICK && line.priority == Job.Priority.BULK;
        return hasRoom(line.lane) && (!bulk || count(Lane.QUICK, Job.Priority.BULK::equals) < plan.quick());
    }

    private int count(Lane lane, Predicate<Job.Priority> priorities) {
        int count = 0;
        for (Place place : places) {
            count += place.lane == lane && priorities.test(place.priority) ? 1 : 0;
        }
        return count;
    }

    private synchronized void free(Place place) {
        places.remove(place);
        dispatch();
    }

    /// The tasks of one priority that wait for one lane.
    private final class Line {
        final Lane lane;
        final Job.Priority priority;
        final Queue<Consumer<Place>> tasks = new ArrayDeque<>();
        long stillSince;

        Line(Lane lane, Job.Priority priority) {
            this.lane = lane;
            this.priority = priority;
        }

        boolean stalled() {
            Duration patience = priority == Job.Priority.SINGLE ? plan.singlePatience() : plan.bulkPatience();
            return !tasks.isEmpty() && nanoTime.getAsLong() - stillSince >= patience.toNanos();
        }
    }

    /// A running task's place.
    final class Place {
        private final Job.Priority priority;
        private Lane lane;
        private @Nullable Lane wanted;
        private @Nullable Long workingSince;
        private Runnable interrupt = () -> {};
        private volatile boolean stopped;

        private Place(Lane lane, Job.Priority priority) {
            this.lane = lane;
            this.priority = priority;
        }

        /// The work begins: the first deadline runs from now until [#end].
        ///
        /// @param interrupt called, without blocking, if the task must stop
        void begin(Runnable interrupt) {
            synchronized (Lanes.this) {
                this.interrupt = interrupt;
                workingSince = nanoTime.getAsLong();
            }
        }

        /// After this the task is not interrupted.
        void end() {
            synchronized (Lanes.this) {
                workingSince = null;
            }
        }

        /// The task belongs in this lane. Returns whether it is there now.
        boolean moveTo(Lane target) {
            synchronized (Lanes.this) {
                wanted = target;
                tryMove();
                dispatch();
                return lane == target;
            }
        }

        /// @throws CancellationException if the task must stop
        void checkpoint() {
            if (stopped) {
                throw new CancellationException();
            }
        }

        private boolean overdue() {
            return workingSince != null
                    && nanoTime.getAsLong() - workingSince
                            >= plan.firstDeadline().toNanos();
        }

        private void tryMove() {
            if (wanted != null && wanted != lane && !stopped && hasRoom(wanted)) {
                lane = wanted;
            }
        }
    }
}
