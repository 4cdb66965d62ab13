package dev.sluice.benchmarks;

import dev.sluice.models.BuiltInEmbedder;
import dev.sluice.models.Embedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;

/// The entry point.
@CommandLine.Command(
        name = "benchmarks/run",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        subcommands = {
            AllBenchmarks.class,
            IngestBenchmark.class,
            GraphBenchmark.class,
            AcceptBenchmark.class,
            BacklogBenchmark.class,
            DoorsBenchmark.class,
            LargeBenchmark.class,
            IndexersBenchmark.class,
            ArchivesBenchmark.class,
            RetrievalBenchmark.class,
            RefusalsBenchmark.class,
            FloodBenchmark.class
        })
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments));
    }

    static int run(String... arguments) {
        return new CommandLine(new Benchmarks()).execute(arguments);
    }

    static Embedder builtInModel() throws IOException {
        return BuiltInEmbedder.load(
                Files.createDirectories(Path.of(System.getProperty("java.io.tmpdir"), "sluice-benchmark-cache")));
    }
}
