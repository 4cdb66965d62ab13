package dev.sluice.processor.runner;

import dev.sluice.core.Ids;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.processor.workers.Findings;
import dev.sluice.processor.workers.Worker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/// Turns one unpacked archive into blobs and reports its entries. A batch is written while the broker is still
/// acknowledging the one before, and no more than those two are held in memory.
final class EntryBatches {
    static final int MAX_ENTRIES = 250;

    /// A batch of very long paths ends early, so that it fits a record.
    private static final int MAX_PATH_CHARS = 100_000;

    /// Quicker than entries can be parsed, and slower than the ledger books them. All at once, they would lie in the
    /// log before every other upload and delete of their partition.
    private static final long NANOS_AN_ENTRY =
            TimeUnit.SECONDS.toNanos(1) / (500L * Runtime.getRuntime().availableProcessors());

    private final Scope scope;
    private final Job.Task task;
    private final long unpackedBytes;
    private final Storage storage;
    private final Function<Outcome, CompletableFuture<Void>> report;
    private final ByteBuffer buffer = ByteBuffer.allocate(256 << 10);

    /// By the hash of the path, since the paths themselves could fill the heap.
    private final Map<String, Integer> occurrences = new HashMap<>();

    private int total;
    private int batches;
    private long nextReportAt = System.nanoTime();
    private CompletableFuture<Void> lastReport = CompletableFuture.completedFuture(null);

    EntryBatches(
            Scope scope,
            Job.Task task,
            long unpackedBytes,
            Storage storage,
            Function<Outcome, CompletableFuture<Void>> report) {
        this.scope = scope;
        this.task = task;
        this.unpackedBytes = unpackedBytes;
        this.storage = storage;
        this.report = report;
    }

    /// Reports every batch, and returns the outcome that follows them. Blobs that a failure leaves unreported are
    /// the sweeper's to find.
    CompletableFuture<Outcome> store(Worker worker, Lanes.Place place) throws IOException {
        try (FileChannel pack = worker.pack()) {
            // Every item is checked before the first is released.
            try (Findings<ArchiveItem> items = worker.items(pack)) {
                items.forEachRemaining(_ -> total++);
            }
            try (Findings<ArchiveItem> items = worker.items(pack)) {
                List<CompletableFuture<Outcome.Entry>> written = List.of();
                do {
                    List<CompletableFuture<Outcome.Entry>> next = writeBatch(items, pack, place);
                    report(written);
                    written = next;
                } while (!written.isEmpty());
            }
        }
        return CompletableFuture.completedFuture(new Outcome.Unpacked(task.documentId(), task.version()));
    }

    private List<CompletableFuture<Outcome.Entry>> writeBatch(
            Iterator<ArchiveItem> items, FileChannel pack, Lanes.Place place) throws IOException {
        List<CompletableFuture<Outcome.Entry>> batch = new ArrayList<>();
        for (int chars = 0; batch.size() < MAX_ENTRIES && chars < MAX_PATH_CHARS && items.hasNext(); ) {
            place.checkpoint();
            ArchiveItem item = items.next();
            chars += item.path().length();
            int occurrence = occurrences.merge(Ids.hash(item.path()), 1, Integer::sum) - 1;
            String id = Ids.entry(task.documentId(), item.path(), occurrence);
            batch.add(
                    switch (item) {
                        case ArchiveItem.Extracted file ->
                            copy(pack, file)
                                    .thenApply(blob -> new Outcome.Entry.File(id, file.path(), file.depth(), blob));
                        case ArchiveItem.Unreadable(String path, Problem problem) ->
                            CompletableFuture.completedFuture(new Outcome.Entry.Unreadable(id, path, problem));
                        case ArchiveItem.Skipped(String path, Problem reason) ->
                            CompletableFuture.completedFuture(new Outcome.Entry.Skipped(path, reason));
                    });
        }
        return batch;
    }

    private CompletableFuture<BlobRef> copy(FileChannel pack, ArchiveItem.Extracted file) throws IOException {
        Storage.Draft blob = storage.create(scope, BlobRef.Kind.FILE, task.documentId());
        for (long done = 0; done < file.size(); ) {
            buffer.clear().limit((int) Math.min(buffer.capacity(), file.size() - done));
            int count = pack.read(buffer, file.offset() + done);
            if (count < 0) {
                throw new IllegalStateException("The unpacked entries shrank while they were read");
            }
            blob.write(buffer.array(), 0, count);
            done += count;
        }
        return blob.finish();
    }

    private void report(List<CompletableFuture<Outcome.Entry>> batch) {
        if (!batch.isEmpty()) {
            List<Outcome.Entry> entries = batch.stream().map(Sends::await).toList();
            Sends.await(lastReport);
            LockSupport.parkNanos(nextReportAt - System.nanoTime());
            nextReportAt = System.nanoTime()
                    + NANOS_AN_ENTRY
                            * entries.stream()
                                    .filter(entry -> !(entry instanceof Outcome.Entry.Skipped))
                                    .count();
            lastReport = report.apply(
                    new Outcome.Entries(task.documentId(), task.version(), batches++, total, unpackedBytes, entries));
        }
    }
}
