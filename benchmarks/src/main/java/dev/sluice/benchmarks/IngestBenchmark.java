package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Measures.print;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.models.BuiltInTokens;
import dev.sluice.models.Embedder;
import dev.sluice.models.TokenCounter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.sax.BodyContentHandler;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/// How fast a folder becomes searchable and processed, beside a peer and the libraries that bound those stages.
@CommandLine.Command(
        name = "ingest",
        description = "A folder, as one zip, beside bare Tika, the bare embedding model and LangChain4j's Easy RAG.")
final class IngestBenchmark implements Callable<Integer> {
    /// Enough for a steady figure of the bare model, without embedding everything twice.
    private static final int MODEL_SAMPLE = 3_000;

    private static final String ARCHIVE = "corpus.zip";

    @CommandLine.Parameters(paramLabel = "FOLDER")
    Path folder = Path.of(".");

    @CommandLine.Option(names = "--searchable-only", description = "Does not wait for the vectors.")
    boolean searchableOnly;

    @CommandLine.Option(names = "--every", description = "Gives Easy RAG only every so many files. By default, all.")
    int every = 1;

    private long peakMiB;

    @Override
    public Integer call() throws IOException {
        double searchable;
        double processed = 0;
        List<Path> read = new ArrayList<>();
        Set<String> texts = new LinkedHashSet<>();
        try (Target target = new Target(Map.of())) {
            print("start to ready", "%.1f s", target.secondsToReady());
            print("memory when idle", "%d MiB", target.residentMiB());
            Path zip = zip(target.scratch().resolve(ARCHIVE));
            Runnable watchMemory = () -> peakMiB = Math.max(peakMiB, target.residentMiB());

            long start = System.nanoTime();
            String track = target.upload(zip);
            JsonNode status = target.await(track, Remote.SEARCHABLE, watchMemory);
            searchable = Measures.secondsSince(start);
            if (!searchableOnly) {
                target.await(track, Remote.DONE, watchMemory);
                processed = Measures.secondsSince(start);
            }
            print(
                    "documents",
                    "%s searchable, %s failed, %s skipped",
                    status.path("documents_searchable"),
                    status.path("documents_failed"),
                    status.path("documents_skipped"));
            print("to searchable", "%.1f s", searchable);
            print("memory at most", "%d MiB", peakMiB);
            for (JsonNode document : target.all("/documents", "documents")) {
                read.add(fileOf(document.path("file_path").asString()));
                if (!searchableOnly) {
                    texts.addAll(target.texts(document));
                }
            }
        }
        compareWithTika(read.stream().distinct().toList(), searchable);
        if (!searchableOnly) {
            compareWithModel(new ArrayList<>(texts), processed);
            compareWithEasyRag(processed);
        }
        return 0;
    }

    /// Tika parses the files that became documents, twice; the second, warm pass counts.
    private static void compareWithTika(List<Path> files, double searchable) {
        AutoDetectParser tika = new AutoDetectParser();
        AtomicInteger failures = new AtomicInteger();
        Consumer<Path> parse = file -> {
            Metadata metadata = new Metadata();
            try (TikaInputStream in = TikaInputStream.get(file, metadata)) {
                tika.parse(in, new BodyContentHandler(Writer.nullWriter()), metadata, new ParseContext());
            } catch (Exception e) {
                failures.incrementAndGet();
            }
        };
        Measures.onAllCores(files, parse);
        failures.set(0);
        double bare = Measures.onAllCores(files, parse);
        print("bare Tika, warm, parsing only", "%.1f s (%d files, %d failed)", bare, files.size(), failures.get());
        print("speed to searchable / bare Tika's", "%.2f", bare / searchable);
    }

    /// Equal chunks are embedded once, so they count once.
    private static void compareWithModel(List<String> texts, double processed) throws IOException {
        TokenCounter tokens = BuiltInTokens.load();
        Embedder model = Benchmarks.builtInModel();
        Collections.shuffle(texts, new Random(1));
        List<String> sample = texts.subList(0, Math.min(MODEL_SAMPLE, texts.size()));
        Consumer<String> embed = text -> model.embed(List.of(text));
        Measures.onAllCores(sample.subList(0, sample.size() / 10), embed);
        double bare = sample.stream().mapToLong(tokens::count).sum() / Measures.onAllCores(sample, embed);
        double ours = texts.stream().mapToLong(tokens::count).sum() / processed;
        print(
                "to processed",
                "%.1f s, %.0f KB of text a second",
                processed,
                texts.stream().mapToLong(String::length).sum() / 1e3 / processed);
        print("tokens a second", "%.0f", ours);
        print("bare model, tokens a second", "%.0f", bare);
        print("speed to processed / the bare model's", "%.2f", ours / bare);
    }

    /// Its time is nearly all its model's, so that of a sample of the files is scaled by their bytes.
    private void compareWithEasyRag(double processed) throws IOException {
        Path sample = Files.createTempDirectory("sluice-benchmark");
        try {
            List<Path> files = files();
            for (int index = 0; index < files.size(); index += every) {
                Path file = files.get(index);
                Files.copy(file, sample.resolve(index + "-" + file.getFileName()));
            }
            double share = (double) PathUtils.sizeOfDirectory(sample) / PathUtils.sizeOfDirectory(folder);
            for (String model : List.of("stock", "with Sluice's model")) {
                Process peer = new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-cp",
                                System.getProperty("easy-rag.class.path"),
                                "dev.sluice.benchmarks.easyrag.EasyRag",
                                sample.toString(),
                                model)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
                double seconds = Double.parseDouble(
                        peer.inputReader(UTF_8).lines().toList().getLast());
                print("Easy RAG, " + model, "%.1f s for %.0f%% of the bytes", seconds, 100 * share);
                print("speed to processed / that", "%.2f", seconds / share / processed);
            }
        } finally {
            PathUtils.deleteDirectory(sample);
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                    .sorted()
                    .toList();
        }
    }

    /// The file in the folder that a document came from, or came out of.
    private Path fileOf(String path) {
        Path file = folder.resolve(path.substring(ARCHIVE.length() + 1));
        while (!Files.exists(file)) {
            file = requireNonNull(file.getParent());
        }
        return file;
    }

    private Path zip(Path to) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(to)))) {
            for (Path file : files()) {
                zip.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
                Files.copy(file, zip);
            }
        }
        return to;
    }
}
