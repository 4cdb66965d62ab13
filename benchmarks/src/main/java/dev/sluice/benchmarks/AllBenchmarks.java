package dev.sluice.benchmarks;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/// Every speed figure of the docs, in one command.
@CommandLine.Command(name = "all", description = "ingest on both folders, graph, accept, backlog, doors and large.")
final class AllBenchmarks implements Callable<Integer> {
    @CommandLine.Parameters(index = "0", paramLabel = "TEXTS", description = "A folder that is taken to processed.")
    String texts = "";

    @CommandLine.Parameters(index = "1", paramLabel = "MIXED", description = "A folder that is taken to searchable.")
    String mixed = "";

    @Override
    public Integer call() {
        int failures = 0;
        for (List<String> arguments : List.of(
                List.of("ingest", texts),
                List.of("ingest", "--searchable-only", mixed),
                List.of("graph", "--sizes", "1000,10000,100000"),
                List.of("accept"),
                List.of("backlog"),
                List.of("doors"),
                List.of("large"))) {
            System.out.println("\n" + String.join(" ", arguments));
            failures += Benchmarks.run(arguments.toArray(String[]::new));
        }
        return Math.min(failures, 1);
    }
}
