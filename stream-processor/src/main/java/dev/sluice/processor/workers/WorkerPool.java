package dev.sluice.processor.workers;

import dev.sluice.core.Background;
import dev.sluice.core.Ids;
import dev.sluice.core.Loop;
import dev.sluice.core.metrics.Meters;
import dev.sluice.core.parsing.Report;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Keeps workers warm and lends them out. It starts one whenever a task would wait, so its callers bound its size.
/// Thread-safe.
public final class WorkerPool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerPool.class);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

    /// @param warm how many workers stay when there is no work
    /// @param idleTime how long the others stay
    /// @param age when a worker is replaced, which bounds what parsers leak
    public record Upkeep(int warm, Duration idleTime, Duration age) {
        public static final Upkeep DEFAULT = new Upkeep(2, Duration.ofSeconds(20), Duration.ofHours(1));
    }

    private final WorkerCommand command;
    private final Path scratch;
    private final Upkeep upkeep;
    private final BooleanSupplier spareWanted;
    private final ExecutorService chores = Executors.newCachedThreadPool(Background.BULK.threads("worker-chore-"));
    private final CompletableFuture<Report.Ready> firstReady = new CompletableFuture<>();
    private final Set<WorkerProcess> processes = new HashSet<>();
    private final Set<Worker> lent = new HashSet<>();

    /// The last used comes first, so that a few workers get hot and the rest can go.
    private final Deque<Worker> idle = new ArrayDeque<>();

    private final Loop watch;
    private int starting;
    private int waiting;
    private boolean failing;
    private long failedAt;
    private boolean closed;

    /// Returns at once, while the first workers start.
    ///
    /// @param scratch a folder for this pool alone, which is emptied
    /// @param spareWanted whether a further task could begin now, so that a worker should stand ready for it
    public WorkerPool(WorkerCommand command, Path scratch, Upkeep upkeep, BooleanSupplier spareWanted)
            throws IOException {
        this.command = command;
        Scratch root = Scratch.create(scratch);
        this.scratch = root.folder();
        clear(root::empty);
        this.upkeep = upkeep;
        this.spareWanted = spareWanted;
        this.watch = Loop.start("worker-watch", loop -> {
            do {
                tick();
            } while (loop.pause(TICK));
        });
    }

    /// Waits for a worker with an empty scratch folder. Hand it back with [#release].
    ///
    /// @throws CancellationException if the pool is closed
    public synchronized Worker take() throws InterruptedException {
        waiting++;
        try {
            while (!closed) {
                Worker worker = idle.pollFirst();
                if (worker == null) {
                    startIf(starting < waiting);
                    wait(1_000);
                } else if (worker.alive()) {
                    lent.add(worker);
                    return worker;
                } else {
                    retire(worker);
                }
            }
            throw new CancellationException("The workers are shut down");
        } finally {
            waiting--;
        }
    }

    public void release(Worker worker) {
        boolean fit = worker.age().compareTo(upkeep.age()) < 0 && worker.reset();
        synchronized (this) {
            if (!lent.remove(worker)) {
                return;
            }
            if (fit) {
                idle.addFirst(worker);
                notifyAll();
            } else {
                retire(worker);
            }
        }
    }

    /// False while workers fail to start.
    public synchronized boolean healthy() {
        return !failing;
    }

    /// What confines the workers, as the first of them found it. Just after the start, this waits a little for that.
    public Confinement confinement() {
        Report.Ready ready = firstReady
                .copy()
                .orTimeout(healthy() ? 10 : 0, TimeUnit.SECONDS)
                .exceptionally(_ -> null)
                .join();
        return Confinement.of(ready, command.settings(), command.ocr());
    }

    /// Kills every worker, lent ones too, and removes their files.
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            processes.forEach(process -> process.kill(WorkerLostException.Reason.STOPPED));
            Stream.concat(idle.stream(), lent.stream()).forEach(this::retire);
            idle.clear();
            lent.clear();
            notifyAll();
        }
        watch.close();
        chores.close();
    }

    private void tick() {
        boolean spare = spareWanted.getAsBoolean();
        List<Worker> working;
        synchronized (this) {
            working = List.copyOf(lent);
            dismissIdle();
            startIf(starting == 0 && ((spare && idle.isEmpty()) || idle.size() + lent.size() < upkeep.warm()));
        }
        working.forEach(Worker::watch);
    }

    /// While others work, one unused worker stays as the spare.
    private void dismissIdle() {
        List<Worker> unused = idle.stream()
                .filter(worker -> worker.rest().compareTo(upkeep.idleTime()) > 0)
                .toList();
        int used = lent.size() + idle.size() - unused.size();
        Stream.concat(
                        unused.stream().skip(Math.max(1, upkeep.warm() - used)),
                        idle.stream().filter(worker -> !worker.alive()))
                .distinct()
                .toList()
                .forEach(worker -> {
                    idle.remove(worker);
                    retire(worker);
                });
    }

    private void startIf(boolean needed) {
        if (needed && !closed && (!failing || System.nanoTime() - failedAt > PAUSE_AFTER_FAILURE.toNanos())) {
            starting++;
            chores.execute(this::start);
        }
    }

    private void start() {
        Scratch folder = new Scratch(scratch.resolve("worker-" + Ids.random(6)));
        WorkerProcess process = null;
        try {
            Files.createDirectories(folder.folder());
            process = new WorkerProcess(command.start(folder.folder()));
            admit(process);
            firstReady.complete(process.prepare(command.preparation()));
            folder.empty();
            started(process, new Worker(process, folder, command));
        } catch (IOException | RuntimeException e) {
            if (process != null) {
                process.end();
            }
            clear(folder::delete);
            failed(process, e);
        }
    }

    private synchronized void admit(WorkerProcess process) {
        processes.add(process);
        requireOpen();
    }

    private synchronized void started(WorkerProcess process, Worker worker) {
        requireOpen();
        processes.remove(process);
        starting--;
        failing = false;
        idle.addLast(worker);
        notifyAll();
    }

    private synchronized void failed(@Nullable WorkerProcess process, Exception cause) {
        if (!failing && !closed) {
            LOG.error("A parser worker cannot start, and documents wait until one does: {}", cause.getMessage());
        }
        processes.remove(process);
        starting--;
        failing = true;
        failedAt = System.nanoTime();
    }

    private void requireOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    private void retire(Worker worker) {
        if (!closed && !worker.alive()) {
            Meters.workerLost();
        }
        chores.execute(() -> clear(worker::end));
    }

    private void clear(Closeable files) {
        try {
            files.close();
        } catch (NoSuchFileException _) {
            // There is nothing to remove.
        } catch (IOException e) {
            LOG.warn(
                    "Files under {} cannot be removed: {}",
                    scratch,
                    e.getClass().getSimpleName());
        }
    }
}
