package dev.sluice.indexer;

import dev.sluice.core.Loop;
import dev.sluice.models.Embedder;
import dev.sluice.store.Vectors;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The threads that run the model. They touch nothing else, so they can have a low priority and hold up nobody.
final class EmbeddingThreads implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddingThreads.class);
    /// Gets a tenth of a contested core. With less, a thread could keep the JVM's garbage collector waiting.
    private static final int NICE = 10;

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
        yieldToOthers();
        while (loop.running()) {
            Task task = tasks.poll(100, TimeUnit.MILLISECONDS);
            if (task != null) {
                try {
                    task.done().accept(filled(task.gaps()));
                } catch (RuntimeException e) {
                    tasks.add(task);
                    throw e;
                }
            }
        }
    }

    private List<Vectors.Gap> filled(List<Vectors.Gap> gaps) {
        List<float[]> vectors =
                embedder.embed(gaps.stream().map(Vectors.Gap::text).toList());
        return IntStream.range(0, gaps.size())
                .mapToObj(i -> gaps.get(i).filledWith(vectors.get(i)))
                .toList();
    }

    /// On Linux the JVM ignores thread priorities, and `setpriority` for "this process" changes only the calling
    /// thread.
    @SuppressWarnings("ThreadPriorityCheck") // Nothing but speed depends on it.
    private static void yieldToOthers() {
        Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
        if (System.getProperty("os.name").equals("Linux")) {
            Linker linker = Linker.nativeLinker();
            try {
                linker.downcallHandle(
                                linker.defaultLookup().findOrThrow("setpriority"),
                                FunctionDescriptor.ofVoid(
                                        ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_INT))
                        .invokeExact(0, 0, NICE);
            } catch (Throwable e) {
                LOG.warn("Embedding runs at normal priority, and may slow down queries", e);
            }
        }
    }
}
