package dev.sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;

/// How well `/query/data` ranks passages. A passage's rank is that of its best chunk.
@CommandLine.Command(
        name = "retrieval",
        description = "Retrieval quality on folders in the BEIR layout, beside plain BM25.")
final class RetrievalBenchmark implements Callable<Integer> {
    @CommandLine.Parameters(paramLabel = "FOLDER", arity = "1..*")
    List<Path> folders = new ArrayList<>();

    @CommandLine.Option(names = "--modes", split = ",", description = "The query modes to try. By default, mix.")
    List<String> modes = new ArrayList<>();

    @CommandLine.Option(names = "--no-titles", description = "Leaves the titles out of the passages.")
    boolean noTitles;

    @CommandLine.Option(
            names = "--vectors",
            description = "Also ranks by vectors alone, which embeds everything again.")
    boolean vectors;

    @Override
    public Integer call() throws IOException {
        for (Path folder : folders) {
            BeirSet set = BeirSet.read(folder, !noTitles);
            try (Target target = new Target(Map.of())) {
                set.ingest(target);
                for (String mode : modes.isEmpty() ? List.of("mix") : modes) {
                    score(
                            folder.getFileName() + ", " + mode,
                            set,
                            question -> target.post("/query/data", Map.of("query", question, "mode", mode))
                                    .at("/data/chunks")
                                    .findValuesAsString("file_path"));
                }
                if (vectors) {
                    score(folder.getFileName() + ", vectors alone", set, new PlainVectors(target)::search);
                }
            }
            score(folder.getFileName() + ", plain BM25", set, new PlainBm25(set.passages())::search);
        }
        return 0;
    }

    private static void score(String name, BeirSet set, Function<String, List<String>> search) {
        double ndcg = 0;
        double recall = 0;
        List<Double> seconds = new ArrayList<>();
        for (BeirSet.Question question : set.questions()) {
            long start = System.nanoTime();
            List<String> ranking =
                    search.apply(question.text()).stream().distinct().toList();
            seconds.add(Measures.secondsSince(start));
            ndcg += question.ndcg(ranking, 10);
            recall += question.recall(ranking, 5);
        }
        Collections.sort(seconds);
        int count = seconds.size();
        Measures.print(
                name,
                "nDCG@10 %.3f   recall@5 %.1f   median %.1f ms",
                ndcg / count,
                100 * recall / count,
                1000 * seconds.get(count / 2));
    }
}
