package dev.sluice.processor.workers;

import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Report;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.processor.workers.WorkerLostException.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One warm worker, lent to one task at a time: write its [#input], have it [#open] that, then read what it found.
/// Any of these may throw [WorkerLostException].
public final class Worker {
    /// Each page of OCR starts the clock again, and gets at least this long.
    private static final Duration OCR_PAGE_TIME = Duration.ofSeconds(60);

    private static final int MAX_OCR_PAGES = 10_000;

    /// A worker is stopped before it takes the last of a disk, which the broker and the store may share.
    private static final long DISK_RESERVE = 128 << 20;

    /// Hears of the slow turns that a file takes.
    public interface Listener {
        void unpacking();

        /// Whether OCR may begin. If not, the worker ends with [Report.Yielded].
        boolean mayOcr();
    }

    private final WorkerProcess process;
    private final Scratch scratch;
    private final Settings settings;
    private final Budgets budgets;
    private final long largestFile;
    private final WorkClock clock;
    private final long born = System.nanoTime();
    private long restingSince = born;

    /// The time limit while a file is open, else null.
    private @Nullable Duration limit;

    Worker(WorkerProcess process, Scratch scratch, WorkerCommand command) {
        this.process = process;
        this.scratch = scratch;
        this.settings = command.settings();
        this.budgets = Budgets.from(settings);
        this.largestFile = command.largestFile();
        this.clock = new WorkClock(process.pid());
    }

    public OutputStream input() throws IOException {
        return scratch.write(Order.INPUT);
    }

    /// Has the worker read or unpack its input, under the time limit for that, and returns its checked answer.
    public Report.End open(Order.Open order, Listener listener) {
        try {
            allow(settings.get(Keys.PARSE_TIME));
            process.send(order);
            return converse(order, listener);
        } finally {
            allow(null);
        }
    }

    /// The document's blocks, after [Report.Read].
    public Findings<Block> blocks() throws IOException {
        return new Findings<>(scratch.read(Order.OUTPUT, largestFile), Block.class, Checks.blocks(budgets));
    }

    /// The bytes of the archive's entries, after [Report.Unpacked].
    public FileChannel pack() throws IOException {
        return scratch.read(Order.PACK, largestFile);
    }

    /// The archive's items, which lie within this pack.
    public Findings<ArchiveItem> items(FileChannel pack) throws IOException {
        UnaryOperator<ArchiveItem> check = Checks.items(budgets, pack.size());
        return new Findings<>(scratch.read(Order.OUTPUT, largestFile), ArchiveItem.class, check);
    }

    /// Kills the worker if it has a file open. Any thread may call this.
    public synchronized void interrupt() {
        if (limit != null) {
            process.kill(Reason.STOPPED);
        }
    }

    /// Kills the worker, so that the pool does not take it back.
    public void discard() {
        process.kill(Reason.STOPPED);
    }

    /// Enforces the limits. The pool calls it several times a second.
    synchronized void watch() {
        if (limit != null) {
            Duration worked = clock.tick();
            if (worked.compareTo(limit) > 0) {
                process.kill(Reason.TIMEOUT);
            } else if (worked.toMillis() > 200 && scratch.room() < DISK_RESERVE) {
                process.kill(Reason.DISK_FULL);
            }
        }
    }

    /// Makes it ready for another task. Returns whether it is.
    boolean reset() {
        try {
            if (process.alive()) {
                scratch.empty();
                restingSince = System.nanoTime();
                return true;
            }
        } catch (IOException _) {
            // It is still writing, or left something that cannot be removed.
        }
        return false;
    }

    boolean alive() {
        return process.alive();
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - born);
    }

    Duration rest() {
        return Duration.ofNanos(System.nanoTime() - restingSince);
    }

    void end() throws IOException {
        process.end();
        scratch.delete();
    }

    private Report.End converse(Order.Open order, Listener listener) {
        boolean unpacking = false;
        boolean refusedOcr = false;
        int pages = 0;
        while (true) {
            switch (process.receive()) {
                case Report.Unpacking _ -> {
                    Checks.require(
                            !unpacking && pages == 0 && order.depth() == 0 && !order.text(),
                            "it may not unpack this file");
                    unpacking = true;
                    allow(settings.get(Keys.UNPACK_TIME));
                    listener.unpacking();
                }
                case Report.OcrPage _ -> {
                    Checks.require(!unpacking && !refusedOcr, "it may not use OCR now");
                    refusedOcr = !listener.mayOcr();
                    if (++pages <= MAX_OCR_PAGES) {
                        allow(Collections.max(List.of(OCR_PAGE_TIME, settings.get(Keys.PARSE_TIME))));
                    }
                    process.send(new Order.Ocr(!refusedOcr));
                }
                case Report.End end -> {
                    Checks.require(refusedOcr == end instanceof Report.Yielded, "it yielded out of turn");
                    Checks.require(
                            !(end instanceof Report.DiskFull) || scratch.room() < largestFile,
                            "it claimed a full disk");
                    return Checks.end(end, unpacking, budgets);
                }
                case Report.Ready _ -> throw Checks.broken("it reported ready twice");
            }
        }
    }

    private synchronized void allow(@Nullable Duration time) {
        limit = time;
        clock.restart();
    }
}
