package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Measures.print;

import dev.sluice.core.settings.Keys;
import dev.sluice.core.testing.TestingKafka;
import dev.sluice.models.testing.Act;
import dev.sluice.models.testing.TestingModelServer;
import dev.sluice.store.testing.TestingOpenSearch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine;

/// Whether indexers add up, where an embedding service's latency is the limit.
@CommandLine.Command(
        name = "indexers",
        description = "One indexer and four, on a real broker and OpenSearch, with a slow stand-in embedder.")
final class IndexersBenchmark implements Callable<Integer> {
    private static final Duration TIME_A_TEXT = Duration.ofMillis(800);
    private static final int TEXTS_AN_INDEXER = 600;

    private int sent;

    @Override
    public Integer call() throws IOException {
        if (!TestingOpenSearch.isAvailable()) {
            System.err.println("The tests' build unpacks OpenSearch. Run `mvn -Dquick test-compile` first.");
            return 1;
        }
        Path folder = Files.createTempDirectory("sluice-benchmark");
        Deque<Target> nodes = new ArrayDeque<>();
        try (TestingModelServer models = new TestingModelServer();
                TestingKafka kafka = new TestingKafka(folder, Target.jars(), 1);
                TestingOpenSearch store = TestingOpenSearch.start()) {
            Map<String, String> cluster = new HashMap<>(kafka.environment());
            cluster.putAll(StandIn.environment(models, "embedding"));
            cluster.put(Keys.OPENSEARCH_URL.variable(), store.url());
            cluster.put(Keys.TOPIC_PREFIX.variable(), "sluice.");
            try {
                nodes.add(new Target(cluster, "--roles", "ingest,process"));
                List<Double> rates = new ArrayList<>();
                for (int indexers : List.of(1, 4)) {
                    models.reset();
                    while (nodes.size() <= indexers) {
                        nodes.add(new Target(cluster, "--roles", "index"));
                    }
                    // Warms up, and waits until the indexers have shared out the partitions.
                    rate(nodes.getFirst(), 200);
                    models.on(TestingModelServer.Route.EMBEDDINGS, call -> {
                        Thread.sleep(TIME_A_TEXT.multipliedBy(call.texts().size()));
                        return Act.behave();
                    });
                    rates.add(rate(nodes.getFirst(), TEXTS_AN_INDEXER * indexers));
                    print("indexers: " + indexers, "%.1f documents a second", rates.getLast());
                }
                print("four indexers / one", "%.2f", rates.getLast() / rates.getFirst());
            } finally {
                IOUtils.close(nodes.toArray(Closeable[]::new));
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        return 0;
    }

    private double rate(Target ingest, int documents) {
        return documents
                / Measures.seconds(() -> IntStream.range(0, documents)
                        .mapToObj(_ -> Prose.text(sent++, 300))
                        .gather(Gatherers.windowFixed(100))
                        .map(texts -> ingest.post("/documents/texts", Map.of("texts", texts)))
                        .toList()
                        .forEach(upload -> ingest.await(upload.path("track_id").asString(), Remote.DONE)));
    }
}
