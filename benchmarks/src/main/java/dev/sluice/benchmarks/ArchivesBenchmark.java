package dev.sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/// What hostile and huge archives cost the server, and its other callers.
@CommandLine.Command(
        name = "archives",
        description = "Bombs and huge archives under the default limits, with a 256 MiB heap.")
final class ArchivesBenchmark implements Callable<Integer> {

    private int notes;

    @Override
    public Integer call() throws IOException {
        try (Target target = new Target(Map.of("SLUICE_JAVA_OPTS", "-Xmx256m"))) {
            Path file = target.scratch().resolve("archive.zip");
            measure(target, "a small archive", Bombs.entries(file, 10, n -> "Note " + n + " is about the weir."));
            measure(target, "over 4 GiB, as its directory says", Bombs.overFourGiB(file, true));
            measure(target, "over 4 GiB, with a directory that lies", Bombs.overFourGiB(file, false));
            measure(target, "a million empty entries", Bombs.entries(file, 1_000_000, _ -> ""));
            measure(target, "nested 500 deep", Bombs.nested(file, 500));
            measure(target, "1,000 MiB, mostly not text", Bombs.mostlyNoise(file));
        }
        return 0;
    }

    /// The clock starts when the upload has been accepted. Texts are uploaded one after another meanwhile.
    private void measure(Target target, String name, Path archive) throws IOException {
        String track = target.upload(archive);
        long start = System.nanoTime();
        CompletableFuture<Double> ended = CompletableFuture.supplyAsync(
                () -> {
                    target.await(track, Remote.SEARCHABLE);
                    return Measures.secondsSince(start);
                },
                Thread::startVirtualThread);
        double slowest = 0;
        long memory = 0;
        do {
            slowest = Math.max(slowest, noteSeconds(target));
            memory = Math.max(memory, target.residentMiB());
        } while (!ended.isDone());
        JsonNode status = target.get("/documents/status/" + track);
        String result = status.path("errors").isEmpty()
                ? status.path("documents_searchable") + " searchable"
                : status.at("/errors/0/error_code").asString();
        Measures.print(
                name,
                "%s in %.1f s; slowest text %.1f s; %d MiB resident; %d bytes left in scratch",
                result,
                ended.join(),
                slowest,
                memory,
                target.scratchBytes());
        target.delete("/uploads/" + track, Map.of());
    }

    private double noteSeconds(Target target) {
        return target.secondsToSearchable("Note " + notes++ + " is about the mill.");
    }
}
