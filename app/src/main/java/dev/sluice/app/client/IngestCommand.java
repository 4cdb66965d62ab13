package dev.sluice.app.client;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `sluice ingest`.
@CommandLine.Command(
        name = "ingest",
        description = "Uploads files, folders and archives, and waits until they are processed. "
                + "A file that is ingested again replaces its earlier version.",
        footer = {"", "Example:", "  sluice ingest ~/papers reports.zip --exclude '*.log'"})
public final class IngestCommand implements Callable<Integer> {
    @Mixin
    Connection connection = new Connection();

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, folders and archives.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--source", description = "Names where the files come from. By default, this host and the folder.")
    @Nullable
    String source;

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Skips files and folders whose name or relative path matches.")
    List<String> excludes = new ArrayList<>();

    @Override
    public Integer call() {
        Ingestion.requireReadable(paths);
        return new Ingestion(connection.open(), source, excludes).run(paths).finish(connection.json);
    }
}
