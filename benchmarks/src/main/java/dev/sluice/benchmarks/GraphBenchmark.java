package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Measures.print;

import dev.sluice.core.Json;
import dev.sluice.core.settings.Keys;
import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/// Ingestion with an LLM, questions and deletes, as the corpus grows. It uses only routes that LightRAG has too.
@CommandLine.Command(
        name = "graph",
        description =
                "Texts of 1.5 KB through the llm extractor, with an instant stand-in; then questions and deletes.")
final class GraphBenchmark implements Callable<Integer> {
    private static final int BATCH = 100;
    private static final int QUESTIONS = 200;
    private static final int DELETES = 21;

    @CommandLine.Option(
            names = "--sizes",
            split = ",",
            description = "The corpus after each round. By default 1000,10000.")
    List<Integer> sizes = new ArrayList<>();

    @CommandLine.Option(
            names = "--url",
            description = "Also measures this LightRAG-compatible server, which must be empty and uses its own models.")
    @Nullable
    String url;

    @CommandLine.Option(names = "--key", description = "That server's key.")
    String key = "";

    private record Round(double documentsASecond, double query, double delete) {}

    private int questions;

    @Override
    public Integer call() throws IOException {
        sizes = sizes.isEmpty() ? List.of(1_000, 10_000) : sizes;
        List<Round> ours;
        try (TestingModelServer models = new TestingModelServer()) {
            // With the other server's model services in the environment, both sides use the same.
            Map<String, String> settings = System.getenv().containsKey(Keys.LLM_URL.variable())
                    ? new HashMap<>()
                    : StandIn.environment(models, "llm", "embedding");
            settings.put(Keys.LLM_EXTRACTS.variable(), "llm");
            try (Target target = new Target(settings)) {
                ours = rounds(target, models::reset, target::writtenBytes);
                print("memory at the end", "%d MiB", target.residentMiB());
                target.restart(false);
                print("start to ready, with that corpus", "%.1f s", target.secondsToReady());
                target.restart(true);
                print("the same after kill -9", "%.1f s", target.secondsToReady());
            }
        }
        if (url != null) {
            System.out.println(url);
            List<Round> theirs = rounds(new Remote(url.replaceFirst("/$", ""), key), () -> {}, () -> 0);
            for (int round = 0; round < ours.size(); round++) {
                print(
                        sizes.get(round) + ": Sluice's speed / that server's",
                        "ingestion %.1f, query %.1f, delete %.1f",
                        ours.get(round).documentsASecond() / theirs.get(round).documentsASecond(),
                        theirs.get(round).query() / ours.get(round).query(),
                        theirs.get(round).delete() / ours.get(round).delete());
            }
        }
        return 0;
    }

    private List<Round> rounds(Remote server, Runnable meanwhile, LongSupplier written) {
        List<Round> rounds = new ArrayList<>();
        int sent = 0;
        for (int size : sizes) {
            long writtenBefore = written.getAsLong();
            double rate = (size - sent) / ingest(server, sent, size, size - DELETES * rounds.size(), meanwhile);
            print(size + ": to processed", "%.1f documents a second", rate);
            if (written.getAsLong() > 0) {
                print(size + ": written to disk", "%d MB", (written.getAsLong() - writtenBefore) / 1_000_000);
            }
            sent = size;
            ask(server);
            List<Double> asked = ask(server);
            print(size + ": /query/data, mix", "%s", Measures.millis(asked));
            List<Double> deleted = delete(server);
            print(size + ": delete", "%s", Measures.millis(deleted));
            rounds.add(new Round(rate, Measures.percentile(asked, 50), Measures.percentile(deleted, 50)));
        }
        return rounds;
    }

    private static double ingest(Remote server, int from, int to, int expected, Runnable meanwhile) {
        List<Map<String, List<String>>> batches = IntStream.range(from, to)
                .boxed()
                .gather(Gatherers.windowFixed(BATCH))
                .map(numbers -> Map.of(
                        "texts", numbers.stream().map(n -> Prose.text(n, 1_500)).toList(),
                        "file_sources", numbers.stream().map(n -> n + ".txt").toList()))
                .toList();
        return Measures.seconds(() -> {
            batches.forEach(batch -> server.post("/documents/texts", batch));
            Measures.until(
                    () -> {
                        meanwhile.run();
                        return counts(server);
                    },
                    counts -> {
                        if (counts.path("failed").asInt(0) > 0) {
                            throw new IllegalStateException("Documents failed: " + counts);
                        }
                        return counts.path("processed").asInt(0) >= expected;
                    });
        });
    }

    /// Questions that have not been asked before. The first lot of a round warms the server up.
    private List<Double> ask(Remote server) {
        return Measures.each(
                QUESTIONS,
                _ -> server.send(
                        "POST",
                        "/query/data",
                        Json.MAPPER.writeValueAsBytes(Map.of("query", Prose.question(questions++), "mode", "mix"))));
    }

    /// LightRAG deletes in the background, so the clock runs until the document is no longer counted.
    private static List<Double> delete(Remote server) {
        JsonNode documents =
                server.post("/documents/paginated", Map.of("page_size", 50)).path("documents");
        int before = counts(server).path("all").asInt();
        return Measures.each(DELETES, number -> {
            server.delete(
                    "/documents/delete_document",
                    Map.of("doc_ids", List.of(documents.path(number).path("id").asString())));
            Measures.until(() -> counts(server), counts -> counts.path("all").asInt() < before - number);
        });
    }

    private static JsonNode counts(Remote server) {
        return server.get("/documents/status_counts").path("status_counts");
    }
}
