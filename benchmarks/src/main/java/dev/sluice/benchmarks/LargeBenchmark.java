package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Measures.print;

import dev.sluice.models.testing.Act;
import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/// Each feature at one size and at ten times that. The built-in model would take hours, so a stand-in embeds.
@CommandLine.Command(
        name = "large",
        description = "Huge files, and lists, labels, a rebuild and a clear of a large knowledge base.")
final class LargeBenchmark implements Callable<Integer> {
    private static final int NAMES_A_DOCUMENT = 10;

    @CommandLine.Option(
            names = "--scales",
            split = ",",
            description = "Multiples of 200 pages, 20,000 rows, 10 MB and 10,000 documents. By default 1,10.")
    List<Integer> scales = new ArrayList<>();

    private long peakMiB;

    @Override
    public Integer call() throws IOException {
        for (int scale : scales.isEmpty() ? List.of(1, 10) : scales) {
            try (TestingModelServer models = new TestingModelServer();
                    Target target = new Target(StandIn.environment(models, "embedding"))) {
                // Vectors are not measured here.
                models.on(TestingModelServer.Route.EMBEDDINGS, _ -> Act.tooManyRequests(60));
                Path folder = target.scratch();
                file(target, 200 * scale + " pages of PDF", LargeFiles.pdf(folder.resolve("a.pdf"), 200 * scale));
                file(target, 20_000 * scale + " rows", LargeFiles.sheet(folder.resolve("a.xlsx"), 20_000 * scale));
                file(target, 10 * scale + " MB of text", LargeFiles.text(folder.resolve("a.txt"), 10 * scale));
                knowledgeBase(target, 10_000 * scale);
            }
        }
        return 0;
    }

    private void file(Target target, String name, Path file) throws IOException {
        long start = System.nanoTime();
        String track = target.upload(file);
        peakMiB = 0;
        JsonNode status =
                target.await(track, Remote.SEARCHABLE, () -> peakMiB = Math.max(peakMiB, target.residentMiB()));
        double searchable = Measures.secondsSince(start);
        if (status.path("documents_searchable").asInt() != 1) {
            throw new IllegalStateException(
                    target.get("/documents/status/" + track).toString());
        }
        double deleted = Measures.seconds(() -> target.delete("/uploads/" + track, Map.of()));
        print(name, "searchable in %.1f s, with %d MiB; deleted in %.1f s", searchable, peakMiB, deleted);
    }

    private static void knowledgeBase(Target target, int documents) throws IOException {
        String size = documents + " documents: ";
        double filled = Measures.seconds(() -> IntStream.range(0, documents)
                .mapToObj(LargeBenchmark::named)
                .gather(Gatherers.windowFixed(1_000))
                .map(texts -> target.post("/documents/texts", Map.of("texts", texts)))
                .toList()
                .forEach(upload -> target.await(upload.path("track_id").asString(), Remote.SEARCHABLE)));
        print(size + "searchable", "%.1f s", filled);
        Map<String, IntFunction<String>> reads = new LinkedHashMap<>();
        reads.put("the last page", _ -> "/documents?page_size=100&page=" + documents / 100);
        reads.put("search by path", n -> "/documents?search=" + Integer.toHexString(4096 + n));
        reads.put("the overview", _ -> "/documents/overview");
        reads.put(
                "search among " + documents * NAMES_A_DOCUMENT + " names",
                n -> "/graph/label/search?q=" + Prose.name(n * 9_973).split(" ")[1]);
        reads.put("a view of 1,000 nodes", _ -> "/graphs?label=*&max_nodes=1000");
        reads.forEach((name, path) -> print(
                size + name, "%s", Measures.millis(Measures.each(9, n -> target.send("GET", path.apply(n), null)))));

        target.restart(false);
        print(size + "start to ready", "%.1f s", target.secondsToReady());
        print(size + "export", "%.1f s", Measures.seconds(() -> target.run("export", documents + ".sluice")));
        print(size + "rebuild", "%.1f s", Measures.seconds(() -> {
            target.post("/documents/rebuild-index", Map.of());
            // The log is in order, so after this one the indexer has heard of all, and shows those that wait as
            // parsing.
            target.secondsToSearchable(named(documents));
            Measures.until(
                    () -> target.get("/documents/overview")
                            .at("/stages/parsing")
                            .asInt(),
                    waiting -> waiting == 0);
        }));
        print(size + "clear", "%.1f s", Measures.seconds(() -> {
            target.delete("/documents", Map.of());
            Measures.until(() -> target.get("/documents").path("total").asInt(), total -> total == 0);
        }));
    }

    private static String named(int number) {
        return IntStream.range(0, NAMES_A_DOCUMENT)
                .mapToObj(place -> "It was seen by " + Prose.name(number * NAMES_A_DOCUMENT + place) + ".")
                .collect(Collectors.joining(" "));
    }
}
