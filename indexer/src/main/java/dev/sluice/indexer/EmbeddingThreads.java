package dev.sluice.indexer;

import dev.sluice.core.Background;
import dev.sluice.core.Loop;
import dev.sluice.models.Embedder;
import dev.sluice.models.ModelException;
import dev.sluice.store.Vectors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// The threads that run the model. They touch nothing else, so they can have a low priority and hold up nobody.
final class EmbeddingThreads implements AutoCloseable {

    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(3);
    private static final int LINGER_MILLIS = 2;

    private record Task(List<Vectors.Gap> gaps, Consumer<List<Vectors.Gap>> done) {}

    private final Embedder embedder;
    private final BlockingQueue<Task> tasks = new LinkedBlockingQueue<>();
    private final List<Loop> loops;

    EmbeddingThreads(Embedder embedder, int count) {
        this.embedder = embedder;
        this.loops = IntStream.range(0, count)
                .mapToObj(i -> Loop.start("embedder-" + i, this::run))
                .toList();
    }

    int count() {
        return loops.size();
    }

    /// Calls back with the gaps filled. If the model fails, it is tried until it works.
    void embed(List<Vectors.Gap> gaps, Consumer<List<Vectors.Gap>> done) {
        tasks.add(new Task(gaps, done));
    }

    @Override
    public void close() {
        loops.forEach(Loop::close);
    }

    private void run(Loop loop) throws InterruptedException {
        Background.EMBEDDING.enter();
        while (loop.running()) {
            List<Task> batch = nextBatch();
            try {
                fill(batch);
            } catch (ModelException outage) {
                tasks.addAll(batch);
                loop.pause(Collections.max(List.of(OUTAGE_PAUSE, outage.retryAfter())));
            } catch (RuntimeException e) {
                tasks.addAll(batch);
                throw e;
            }
        }
    }

    /// As many waiting tasks as one call should take, or none after a moment. One thread gathers at a time, or each
    /// would get a single task.
    private synchronized List<Task> nextBatch() throws InterruptedException {
        List<Task> batch = new ArrayList<>();
        int texts = 0;
        for (Task task = tasks.poll(100, TimeUnit.MILLISECONDS); task != null; ) {
            batch.add(task);
            texts += task.gaps().size();
            task = texts + Embedding.SLICE <= embedder.pace().texts()
                    ? tasks.poll(LINGER_MILLIS, TimeUnit.MILLISECONDS)
                    : null;
        }
        return batch;
    }

    private void fill(List<Task> batch) {
        Iterator<float[]> vectors = embedder.embed(batch.stream()
                        .flatMap(task -> task.gaps().stream())
                        .map(Vectors.Gap::text)
                        .toList())
                .iterator();
        for (Task task : batch) {
            task.done()
                    .accept(task.gaps().stream()
                            .map(gap -> gap.filledWith(vectors.next()))
                            .toList());
        }
    }
}
