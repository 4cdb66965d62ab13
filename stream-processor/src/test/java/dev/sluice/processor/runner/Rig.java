package dev.sluice.processor.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Loop;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.settings.Settings;
import dev.sluice.models.TokenCounter;
import dev.sluice.processor.chunking.Chunker;
import dev.sluice.processor.workers.WorkerCommand;
import dev.sluice.processor.workers.WorkerPool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/// A runner without Kafka: real lanes, pool, worker JVMs and chunker.
final class Rig implements AutoCloseable {
    private static final TokenCounter WORDS = new TokenCounter() {
        @Override
        public int window() {
            return 200;
        }

        @Override
        public int count(CharSequence text) {
            return new StringTokenizer(text.toString()).countTokens();
        }
    };

    final MemoryStorage storage = new MemoryStorage();
    final Queue<Outcome> outcomes = new ConcurrentLinkedQueue<>();
    final WorkerPool workers;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Tasks tasks;
    private final Loop deadlines;
    private final Map<String, Outcome> last = new ConcurrentHashMap<>();
    private final AtomicInteger numbers = new AtomicInteger();

    Rig(Settings settings, WorkerCommand command, Path scratch) throws IOException {
        Lanes lanes = new Lanes(Lanes.Plan.forWorkers(2), threads, System::nanoTime);
        workers = new WorkerPool(command, scratch, WorkerPool.Upkeep.DEFAULT, () -> lanes.hasRoom(Lanes.Lane.QUICK));
        tasks = new Tasks(settings, lanes, workers, storage, new Chunker(WORDS), (_, outcome) -> {
            outcomes.add(outcome);
            last.put(outcome.documentId(), outcome);
            return CompletableFuture.completedFuture(null);
        });
        deadlines = Loop.start("lanes", loop -> {
            while (loop.pause(Duration.ofMillis(100))) {
                lanes.tick();
            }
        });
    }

    /// Runs a [dev.sluice.processor.workers.ScriptedWorker]'s script as a single upload.
    CompletableFuture<Outcome> script(String... steps) {
        return script(Job.Priority.SINGLE, steps);
    }

    CompletableFuture<Outcome> script(Job.Priority priority, String... steps) {
        return submit(priority, "script", String.join("\n", steps).getBytes(UTF_8));
    }

    CompletableFuture<Outcome> submit(Job.Priority priority, String name, byte[] bytes) {
        Job.Task task = new Job.Task(
                "doc-" + numbers.incrementAndGet(), 1, name, storage.put(BlobRef.Kind.FILE, bytes), 0, false, 0);
        return tasks.submit(new Job(Scope.DEFAULT, priority, List.of(task)), task)
                .thenApply(_ -> last.get(task.documentId()));
    }

    String text(Outcome outcome) {
        assertThat(outcome).isInstanceOf(Outcome.Parsed.class);
        StringJoiner text = new StringJoiner("\n");
        ChunkStreams.read(new ByteArrayInputStream(
                        storage.get(((Outcome.Parsed) outcome).content().chunks())))
                .forEachRemaining(chunk -> text.add(chunk.text()));
        return text.toString();
    }

    List<Outcome.Entries> batchesOf(Outcome archive) {
        assertThat(archive).isInstanceOf(Outcome.Unpacked.class);
        return outcomes.stream()
                .filter(outcome -> outcome instanceof Outcome.Entries
                        && outcome.documentId().equals(archive.documentId()))
                .map(Outcome.Entries.class::cast)
                .toList();
    }

    static Problem failure(Outcome outcome) {
        assertThat(outcome).isInstanceOf(Outcome.Failed.class);
        return ((Outcome.Failed) outcome).problem();
    }

    @Override
    public void close() {
        tasks.close();
        deadlines.close();
        workers.close();
        threads.close();
    }
}
