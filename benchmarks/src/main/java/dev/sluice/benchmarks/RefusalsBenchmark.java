package dev.sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/// How well the fixed reply tells questions that the documents bear on from others.
@CommandLine.Command(
        name = "refusals",
        description =
                "With the first half of a BEIR set indexed: how many of its questions are answered, and how many of another set's refused.")
final class RefusalsBenchmark implements Callable<Integer> {
    @CommandLine.Parameters(paramLabel = "FOLDER", arity = "1..*")
    List<Path> folders = new ArrayList<>();

    @CommandLine.Option(names = "--off-topic", paramLabel = "FOLDER", required = true)
    Path offTopic = Path.of(".");

    @Override
    public Integer call() throws IOException {
        List<BeirSet.Question> others = BeirSet.read(offTopic, true).questions();
        for (Path folder : folders) {
            BeirSet half = BeirSet.read(folder, true, 0.5);
            try (Target target = new Target(Map.of())) {
                half.ingest(target);
                Measures.print(
                        folder.getFileName() + ", fair questions answered",
                        "%.1f%% of %d",
                        100 - refused(target, half.questions()),
                        half.questions().size());
                Measures.print(
                        folder.getFileName() + ", " + offTopic.getFileName() + "'s refused",
                        "%.1f%% of %d",
                        refused(target, others),
                        others.size());
            }
        }
        return 0;
    }

    private static double refused(Target target, List<BeirSet.Question> questions) {
        return 100.0
                * questions.stream()
                        .filter(question -> target.post("/query", Map.of("query", question.text()))
                                .has("refused"))
                        .count()
                / questions.size();
    }
}
