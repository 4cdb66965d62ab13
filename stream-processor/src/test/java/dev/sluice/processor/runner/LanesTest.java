package dev.sluice.processor.runner;

import static dev.sluice.core.records.Job.Priority.BULK;
import static dev.sluice.core.records.Job.Priority.SINGLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.records.Job;
import dev.sluice.processor.runner.Lanes.Lane;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/// Two quick places and the one for single uploads, two slow, two for unpacking, and a clock that the test advances.
class LanesTest {
    private final AtomicLong clock = new AtomicLong();
    private final List<Task> all = new ArrayList<>();
    private final Queue<Runnable> dispatched = new ArrayDeque<>();
    private final Lanes lanes = new Lanes(Lanes.Plan.forWorkers(2), dispatched::add, clock::get);

    @AfterEach
    void endAll() {
        lanes.clear();
        all.forEach(task -> task.ended.complete(null));
    }

    @Test
    void bulkTasksLeaveAPlaceForASingleUpload() {
        List<Task> bulk = submit(3, Lane.QUICK, BULK);

        assertThat(bulk).extracting(Task::running).containsExactly(true, true, false);
        assertThat(submit(Lane.QUICK, SINGLE).running()).isTrue();
    }

    @Test
    void singleUploadsGoBeforeBulkTasksThatCameEarlier() {
        List<Task> running = submit(3, Lane.QUICK, SINGLE);
        Task bulk = submit(Lane.QUICK, BULK);
        Task single = submit(Lane.QUICK, SINGLE);

        running.getFirst().end();

        assertThat(single.running()).isTrue();
        assertThat(bulk.running()).isFalse();
    }

    @Test
    void aTaskPastItsFirstDeadlineMovesOnAndFreesItsPlace() {
        List<Task> bulk = submit(4, Lane.QUICK, BULK);

        pass(1_900);
        assertThat(bulk).extracting(Task::running).containsExactly(true, true, false, false);
        pass(100);
        assertThat(bulk).allMatch(Task::running).noneMatch(Task::stopped);
        assertThat(lanes.hasRoom(Lane.SLOW)).isFalse();
    }

    @Test
    void withTheSlowLaneFullATaskGoesOnWhileNobodyWaitsAndMovesWhenItCan() {
        List<Task> slow = submit(2, Lane.SLOW, Job.Priority.SLOW);
        List<Task> overdue = submit(3, Lane.QUICK, SINGLE);

        pass(60_000);
        assertThat(overdue).noneMatch(Task::stopped);
        slow.getFirst().end();
        pass(100);
        assertThat(lanes.hasRoom(Lane.QUICK)).isTrue();
    }

    @Test
    void theOverdueTaskWithLeastToLoseIsStoppedForAWaitingUpload() {
        List<Task> slow = submit(2, Lane.SLOW, Job.Priority.SLOW);
        List<Task> overdue = submit(3, Lane.QUICK, SINGLE);
        pass(5_000);
        Task waiting = submit(Lane.QUICK, SINGLE);

        pass(500);

        assertThat(slow).noneMatch(Task::stopped);
        assertThat(overdue).extracting(Task::stopped).containsExactly(false, false, true);
        assertThatThrownBy(overdue.getLast().place.join()::checkpoint).isInstanceOf(CancellationException.class);
        overdue.getLast().end();
        assertThat(waiting.running()).isTrue();
    }

    @Test
    void archivesHaveTheirOwnPlacesAndAreNotStoppedThere() {
        submit(2, Lane.SLOW, Job.Priority.SLOW);
        List<Task> archives = submit(3, Lane.QUICK, SINGLE);

        assertThat(archives)
                .extracting(task -> task.place.join().moveTo(Lane.UNPACK))
                .containsExactly(true, true, false);
        Task large = submit(Lane.UNPACK, SINGLE);
        pass(60_000);
        assertThat(archives).noneMatch(Task::stopped);
        assertThat(large.running()).isFalse();
    }

    @Test
    void aTaskThatWasDeferredOnceIsNeverStopped() {
        submit(2, Lane.UNPACK, SINGLE).forEach(task -> task.place.join().moveTo(Lane.UNPACK));
        List<Task> slow = submit(3, Lane.SLOW, Job.Priority.SLOW);
        slow.getFirst().place.join().moveTo(Lane.UNPACK);

        pass(60_000);

        assertThat(slow).noneMatch(Task::stopped);
    }

    private void pass(int millis) {
        for (int passed = 0; passed < millis; passed += 100) {
            clock.addAndGet(Duration.ofMillis(100).toNanos());
            lanes.tick();
            startDispatched();
        }
    }

    private List<Task> submit(int count, Lane lane, Job.Priority priority) {
        return Stream.generate(() -> submit(lane, priority)).limit(count).toList();
    }

    private Task submit(Lane lane, Job.Priority priority) {
        Task task = new Task();
        all.add(task);
        lanes.submit(lane, priority, task::run);
        startDispatched();
        return task;
    }

    /// Gives each dispatched task a thread, and waits until it has begun.
    private void startDispatched() {
        while (!dispatched.isEmpty()) {
            long running = all.stream().filter(Task::running).count();
            Thread.ofPlatform().daemon().start(dispatched.remove());
            await().pollInterval(Duration.ofMillis(1))
                    .until(() -> all.stream().filter(Task::running).count() > running);
        }
    }

    private final class Task {
        final CompletableFuture<Lanes.Place> place = new CompletableFuture<>();
        final CompletableFuture<Void> ended = new CompletableFuture<>();
        private volatile Thread thread;
        private boolean stopped;

        void run(Lanes.Place given) {
            thread = Thread.currentThread();
            given.begin(() -> stopped = true);
            place.complete(given);
            ended.join();
        }

        boolean running() {
            return place.isDone() && !ended.isDone();
        }

        boolean stopped() {
            return stopped;
        }

        void end() {
            ended.complete(null);
            await().pollInterval(Duration.ofMillis(1)).until(() -> !thread.isAlive());
            startDispatched();
        }
    }
}
