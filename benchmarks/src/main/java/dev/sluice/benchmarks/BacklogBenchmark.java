package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Measures.print;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;

/// What a backlog costs those who come after it.
@CommandLine.Command(name = "backlog", description = "Single uploads and questions, idle and behind 50,000 files.")
final class BacklogBenchmark implements Callable<Integer> {
    private static final int CORPUS = 300;

    @CommandLine.Option(names = "--files", description = "The size of the backlog.")
    int files = 50_000;

    private int notes;
    private int questions;

    @Override
    public Integer call() throws IOException {
        try (Target target = new Target(Map.of())) {
            print("start to ready", "%.1f s", target.secondsToReady());
            print("memory when idle", "%d MiB", target.residentMiB());
            Path zip = target.scratch().resolve("archive.zip");
            target.await(target.upload(Bombs.entries(zip, CORPUS, n -> Prose.text(-n, 1_000))), Remote.DONE);

            print("a text to searchable, idle", "%s", Measures.millis(Measures.each(41, _ -> note(target))));
            Measures.each(1_000, _ -> ask(target));
            List<Double> idle = Measures.each(300, _ -> ask(target));
            print("a question, idle", "%s", Measures.millis(idle));

            String track = target.upload(Bombs.entries(zip, files, n -> Prose.text(n, 200)));
            CompletableFuture<Double> searchable = CompletableFuture.supplyAsync(
                    () -> Measures.seconds(() -> target.await(track, Remote.SEARCHABLE)), Thread::startVirtualThread);
            List<Double> uploads = new ArrayList<>();
            List<Double> asked = new ArrayList<>();
            long memory = 0;
            while (!searchable.isDone()) {
                uploads.add(Measures.seconds(() -> note(target)));
                asked.addAll(Measures.each(3, _ -> ask(target)));
                memory = Math.max(memory, target.residentMiB());
            }
            print(
                    "the backlog to searchable",
                    "%.1f s, %.0f files a second",
                    searchable.join(),
                    files / searchable.join());
            print("a text to searchable, behind it", "%s", Measures.millis(uploads));
            print("a question, behind it", "%s", Measures.millis(asked));
            print(
                    "95th percentile of questions, behind it / idle",
                    "%.1f",
                    Measures.percentile(asked, 95) / Measures.percentile(idle, 95));
            print("memory at most", "%d MiB", memory);
        }
        return 0;
    }

    private void note(Target target) {
        target.secondsToSearchable("Note " + notes++ + " is about the mill.");
    }

    private void ask(Target target) {
        target.post("/query/data", Map.of("query", Prose.question(questions++), "mode", "mix"));
    }
}
