package dev.sluice.processor.workers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.parsing.Frames;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Report;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// A worker's process and its pipes.
final class WorkerProcess {
    private static final Duration START_TIME = Duration.ofMinutes(2);
    private static final Duration EXIT_TIME = Duration.ofSeconds(5);

    /// The status of `-XX:+ExitOnOutOfMemoryError`.
    private static final int OUT_OF_MEMORY = 3;

    private final Process process;
    private final Frames<Report> reports;
    private WorkerLostException.@Nullable Reason killedFor;

    WorkerProcess(Process process) {
        this.process = process;
        this.reports = new Frames<>(process.getInputStream(), Report.class);
    }

    /// Waits until the worker can take orders. It has seen no user's file yet, so what it printed may be shown.
    Report.Ready prepare(Order.Prepare preparation) throws IOException {
        CompletableFuture<Void> started =
                new CompletableFuture<Void>().orTimeout(START_TIME.toSeconds(), TimeUnit.SECONDS);
        var _ = started.exceptionally(_ -> {
            kill(WorkerLostException.Reason.TIMEOUT);
            return null;
        });
        try {
            send(preparation);
            if (receive() instanceof Report.Ready ready) {
                return ready;
            }
            throw Checks.broken("it did not report ready");
        } catch (WorkerLostException e) {
            kill(WorkerLostException.Reason.CRASHED);
            String errors = new String(process.getErrorStream().readNBytes(2_000), UTF_8);
            throw new IOException(e.getMessage() + ". " + reports.noise() + errors, e);
        } finally {
            started.complete(null);
        }
    }

    void send(Order order) {
        try {
            Frames.write(process.getOutputStream(), order);
            process.getOutputStream().flush();
        } catch (IOException _) {
            // It has died. The next read finds out why.
        }
    }

    Report receive() {
        try {
            Report report = reports.read();
            if (report != null) {
                return report;
            }
        } catch (Frames.MalformedException e) {
            throw Checks.broken(e.getMessage());
        } catch (IOException _) {
            // It died in the middle of a report.
        }
        throw died();
    }

    long pid() {
        return process.pid();
    }

    synchronized boolean alive() {
        return killedFor == null && process.isAlive();
    }

    /// Kills it with its children, and does not wait. The first reason given is the one that [#receive] throws.
    synchronized void kill(WorkerLostException.Reason reason) {
        if (killedFor == null) {
            killedFor = reason;
            ProcessTree.kill(process);
        }
    }

    /// Kills it, waits until it is gone, and closes its pipes.
    void end() {
        kill(WorkerLostException.Reason.STOPPED);
        awaitExit();
        process.destroy();
    }

    private WorkerLostException died() {
        int status = awaitExit();
        kill(status == OUT_OF_MEMORY ? WorkerLostException.Reason.MEMORY : WorkerLostException.Reason.CRASHED);
        synchronized (this) {
            return new WorkerLostException(requireNonNull(killedFor), "it ended with status " + status);
        }
    }

    private int awaitExit() {
        try {
            return process.waitFor(EXIT_TIME) ? process.exitValue() : -1;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return -1;
        }
    }
}
