package dev.sluice.processor.runner;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.metrics.Meters;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Reading;
import dev.sluice.core.parsing.Report;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.processor.chunking.Chunker;
import dev.sluice.processor.graph.RulesExtractor;
import dev.sluice.processor.workers.Findings;
import dev.sluice.processor.workers.Worker;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/// One try at one task: fetches the file into a worker's scratch folder, has it opened, and stores what was found.
final class Attempt implements Worker.Listener {
    private final Scope scope;
    private final Job.Task task;
    private final Lanes.Place place;
    private final Storage storage;
    private final Chunker chunker;
    private final Function<Outcome, CompletableFuture<Void>> report;
    private final boolean deferrable;
    private boolean unpacking;

    Attempt(
            Job job,
            Job.Task task,
            Lanes.Place place,
            Storage storage,
            Chunker chunker,
            Function<Outcome, CompletableFuture<Void>> report) {
        this.scope = job.scope();
        this.task = task;
        this.place = place;
        this.storage = storage;
        this.chunker = chunker;
        this.report = report;
        this.deferrable = job.priority() != Job.Priority.SLOW;
    }

    /// Returns as soon as the worker is free. The outcome completes when all that it points to is safe.
    CompletableFuture<Outcome> run(Worker worker) throws IOException {
        try (OutputStream input = worker.input()) {
            storage.fetch(task.blob(), input);
        }
        Meters.fileOpened();
        place.begin(worker::interrupt);
        try {
            Order.Open order = new Order.Open(task.path(), task.text(), task.depth(), task.unpackedBytes());
            return switch (worker.open(order, this)) {
                case Report.Read(Reading reading) -> storeChunks(worker, reading);
                case Report.Unpacked(long bytes) ->
                    new EntryBatches(scope, task, bytes, storage, report).store(worker, place);
                case Report.Refused(Problem problem) -> throw new SluiceException(problem.code(), problem.detail());
                case Report.Yielded _ ->
                    CompletableFuture.completedFuture(new Outcome.Deferred(task.documentId(), task.version()));
                case Report.DiskFull _ -> throw new IOException("No space left on device");
            };
        } finally {
            place.end();
        }
    }

    /// Whether the file turned out to be an archive.
    boolean isArchive() {
        return unpacking;
    }

    @Override
    public void unpacking() {
        unpacking = true;
        // If that lane is full, a small archive is done where it is before anyone has to wait for it.
        place.moveTo(Lanes.Lane.UNPACK);
    }

    @Override
    public boolean mayOcr() {
        return place.moveTo(Lanes.Lane.SLOW) || !deferrable;
    }

    private CompletableFuture<Outcome> storeChunks(Worker worker, Reading reading) throws IOException {
        // Documents of one upload share a version, and are indexed at about the same time.
        Storage.Draft blob = storage.create(scope, BlobRef.Kind.CHUNKS, scope.key() + task.version());
        Chunker.Result result;
        try (Findings<Block> blocks = worker.blocks()) {
            result = chunker.chunk(task.path(), reading, blocks, chunk -> {
                place.checkpoint();
                blob.write(chunk.withMentions(RulesExtractor.mentions(chunk)));
            });
        } catch (IOException | RuntimeException e) {
            blob.abandon();
            throw e;
        }
        if (result.chunkCount() == 0) {
            throw new SluiceException(ErrorCode.NO_TEXT, "The file holds no text. Upload one that does.");
        }
        return blob.finish()
                .thenApply(chunks -> new Outcome.Parsed(
                        task.documentId(),
                        task.version(),
                        new Content(chunks, result.chunkCount(), result.length(), reading.mediaType()),
                        reading.metadata(),
                        reading.warnings(),
                        reading.embeddedBytes()));
    }
}
