package dev.sluice.benchmarks;

import dev.sluice.models.BuiltInEmbedder;
import dev.sluice.models.Embedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import picocli.CommandLine;

/// The entry point.
@CommandLine.Command(
        name = "benchmarks/run",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        subcommands = {
            IngestBenchmark.class,
            ArchivesBenchmark.class,
            RetrievalBenchmark.class,
            RefusalsBenchmark.class,
            FloodBenchmark.class
        })
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }

    static void print(String name, String format, Object... values) {
        System.out.printf(Locale.ROOT, "%-44s %s%n", name, String.format(Locale.ROOT, format, values));
    }

    static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    /// Runs the work on every core, and gives the seconds that it took.
    static <T> double onAllCores(List<T> items, Consumer<T> work) {
        AtomicInteger next = new AtomicInteger();
        long start = System.nanoTime();
        CompletableFuture.allOf(IntStream.range(0, Runtime.getRuntime().availableProcessors())
                        .mapToObj(_ -> CompletableFuture.runAsync(
                                () -> {
                                    for (int index; (index = next.getAndIncrement()) < items.size(); ) {
                                        work.accept(items.get(index));
                                    }
                                },
                                task -> Thread.ofPlatform().start(task)))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        return secondsSince(start);
    }

    static Embedder builtInModel() throws IOException {
        return BuiltInEmbedder.load(
                Files.createDirectories(Path.of(System.getProperty("java.io.tmpdir"), "sluice-benchmark-cache")));
    }
}
