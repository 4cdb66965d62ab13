package dev.sluice.processor.runner;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.settings.Units;
import dev.sluice.processor.chunking.Chunker;
import dev.sluice.processor.workers.Worker;
import dev.sluice.processor.workers.WorkerLostException;
import dev.sluice.processor.workers.WorkerPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/// Sees each task through to one reported outcome. Its one decision is whose fault a failure is: the file's, which
/// fails it, or the machine's, which means trying again later.
final class Tasks implements AutoCloseable {
    static final int MAX_CRASHES = 3;

    private static final Logger LOG = LoggerFactory.getLogger(Tasks.class);

    /// A file of this size is known to take long before it is opened.
    private static final long LARGE_FILE = 32 << 20;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final int MAX_DOUBLINGS = 8;

    private final Settings settings;
    private final Lanes lanes;
    private final WorkerPool workers;
    private final Storage storage;
    private final Chunker chunker;
    private final BiFunction<Scope, Outcome, CompletableFuture<Void>> reports;
    private volatile boolean closed;

    /// @param reports takes outcomes in order, and says when each is safe
    Tasks(
            Settings settings,
            Lanes lanes,
            WorkerPool workers,
            Storage storage,
            Chunker chunker,
            BiFunction<Scope, Outcome, CompletableFuture<Void>> reports) {
        this.settings = settings;
        this.lanes = lanes;
        this.workers = workers;
        this.storage = storage;
        this.chunker = chunker;
        this.reports = reports;
    }

    /// Completes when the task's outcome is safe. If that is cancelled, the task is not begun or tried again.
    CompletableFuture<Void> submit(Job job, Job.Task task) {
        Run run = new Run(job, task);
        run.enqueue();
        return run.done;
    }

    /// From now on no failure is reported, so that unfinished tasks are left for the next start.
    @Override
    public void close() {
        closed = true;
        lanes.clear();
    }

    private final class Run {
        final CompletableFuture<Void> done = new CompletableFuture<>();
        private final Job job;
        private final Job.Task task;
        private boolean archive;
        private int crashes;
        private int pauses;

        Run(Job job, Job.Task task) {
            this.job = job;
            this.task = task;
        }

        void enqueue() {
            if (closed) {
                return;
            }
            if (job.priority() == Job.Priority.SLOW) {
                lanes.submit(Lanes.Lane.SLOW, job.priority(), this::attempt);
            } else if (task.blob().size() < LARGE_FILE) {
                lanes.submit(Lanes.Lane.QUICK, job.priority(), this::attempt);
            } else if (task.depth() == 0 && !task.text()) {
                // Most uploads of this size are archives. One that is not moves on.
                lanes.submit(Lanes.Lane.UNPACK, job.priority(), this::attempt);
            } else if (lanes.hasRoom(Lanes.Lane.SLOW)) {
                lanes.submit(Lanes.Lane.SLOW, job.priority(), this::attempt);
            } else {
                defer();
            }
        }

        private void attempt(Lanes.Place place) {
            if (done.isCancelled()) {
                return;
            }
            Attempt attempt = new Attempt(job, task, place, storage, chunker, this::report);
            CompletableFuture<Outcome> outcome;
            try {
                outcome = withWorker(attempt);
            } catch (Throwable e) {
                outcome = CompletableFuture.failedFuture(e);
            }
            archive = attempt.isArchive();
            var _ = outcome.whenComplete((result, failure) -> {
                if (failure == null) {
                    finish(result);
                } else if (!closed) {
                    judge(
                            failure instanceof CompletionException
                                    ? requireNonNullElse(failure.getCause(), failure)
                                    : failure);
                }
            });
        }

        private CompletableFuture<Outcome> withWorker(Attempt attempt) throws IOException, InterruptedException {
            Worker worker = workers.take();
            try {
                return attempt.run(worker);
            } catch (WorkerLostException | FileAlreadyExistsException e) {
                worker.discard();
                throw e;
            } finally {
                workers.release(worker);
            }
        }

        private void judge(Throwable failure) {
            switch (failure) {
                case WorkerLostException lost -> judgeLoss(lost);
                case CancellationException _ -> defer();
                case SluiceException known when known.code().isTransient() -> retryLater(known.getMessage());
                case SluiceException known -> fail(known.code(), known.getMessage());
                // The worker reports its own. These come from the scratch folder's disk.
                case IOException _, UncheckedIOException _ ->
                    retryLater("The scratch folder cannot be used: " + failure);
                default -> {
                    // An exception's message may quote the document.
                    LOG.error(
                            "{} failed with {} at {}",
                            task.documentId(),
                            failure.getClass().getName(),
                            Arrays.toString(failure.getStackTrace()));
                    fail(
                            ErrorCode.PROCESSING_FAILED,
                            "Sluice failed on this file with "
                                    + failure.getClass().getSimpleName() + ". The server's log has the details.");
                }
            }
        }

        private void judgeLoss(WorkerLostException lost) {
            switch (lost.reason()) {
                case TIMEOUT -> {
                    Setting<Duration> limit = archive ? Keys.UNPACK_TIME : Keys.PARSE_TIME;
                    fail(
                            archive ? ErrorCode.UNPACK_TIMEOUT : ErrorCode.PARSE_TIMEOUT,
                            (archive ? "Unpacking" : "Parsing") + " took longer than " + limit.key() + " ("
                                    + Units.time(settings.get(limit)) + "). Split the " + (archive ? "archive" : "file")
                                    + ", or raise the limit.");
                }
                case MEMORY ->
                    fail(
                            ErrorCode.PARSE_MEMORY,
                            "Opening the file took more memory than " + Keys.PARSE_MEMORY.key() + " ("
                                    + Units.size(settings.get(Keys.PARSE_MEMORY))
                                    + "). Split the file, or raise the limit.");
                case DISK_FULL -> retryLater("The disk of the scratch folder is nearly full.");
                case STOPPED -> defer();
                case CRASHED -> {
                    LOG.warn("A worker was lost on {}: {}", task.documentId(), lost.getMessage());
                    if (++crashes < MAX_CRASHES) {
                        enqueueAfter(FIRST_PAUSE);
                    } else {
                        fail(
                                ErrorCode.PARSER_CRASHED,
                                "The parser crashed on this file " + crashes
                                        + " times. Save it again, or in another format, and upload that.");
                    }
                }
            }
        }

        private void fail(ErrorCode code, String detail) {
            Problem problem = new Problem(code, detail);
            if (archive && code.isArchiveBudget()) {
                LOG.warn(
                        "Archive {} of {} is rejected with {}: {}",
                        task.documentId(),
                        job.scope().key(),
                        code,
                        detail);
                finish(new Outcome.Rejected(task.documentId(), task.version(), problem));
            } else {
                finish(new Outcome.Failed(task.documentId(), task.version(), problem));
            }
        }

        private void defer() {
            finish(new Outcome.Deferred(task.documentId(), task.version()));
        }

        private void retryLater(String cause) {
            LOG.atLevel(pauses == 0 ? Level.WARN : Level.DEBUG)
                    .log("{} waits and is tried again. {}", task.documentId(), cause);
            enqueueAfter(FIRST_PAUSE.multipliedBy(1L << Math.min(pauses++, MAX_DOUBLINGS)));
        }

        private void enqueueAfter(Duration pause) {
            CompletableFuture.delayedExecutor(pause.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(this::enqueue);
        }

        private void finish(Outcome outcome) {
            var _ = report(outcome).thenAccept(done::complete);
        }

        private CompletableFuture<Void> report(Outcome outcome) {
            return reports.apply(job.scope(), outcome);
        }
    }
}
