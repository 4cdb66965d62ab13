package dev.sluice.processor.workers;

import dev.sluice.core.files.FolderScan;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// How a worker's process is started: its JVM's options, its environment and, on Linux, its sandbox.
public final class WorkerCommand {
    public static final String MAIN_CLASS = "dev.sluice.worker.WorkerMain";

    /// Whether workers start through the launcher, and so lead a process group of their own.
    static final boolean SANDBOXED = System.getProperty("os.name").equals("Linux")
            && Set.of("amd64", "aarch64").contains(System.getProperty("os.arch"));

    private static final String LAUNCHER = "dev.sluice.worker.sandbox.Launcher";
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /// Beside the heap: classes, compiled code, stacks and decoders' buffers. Tesseract gets as much again.
    private static final long NATIVE_MEMORY = 1L << 30;

    private static final List<String> EVERY_JVM = List.of(
            "-XX:+UseSerialGC",
            // Each worker compiles for itself. The second compiler costs more than it saves for thousands of pages.
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:+DisableAttachMechanism",
            "-Xlog:disable",
            "--enable-native-access=ALL-UNNAMED");

    private final Settings settings;
    private final Path jars;
    private final List<Path> extraClasses;
    private final String mainClass;
    private final Ocr ocr;

    /// @param jars the folder that holds a worker's whole class path
    /// @param extraClasses more folders of classes, where the main class is not in the jars
    public WorkerCommand(Settings settings, Path jars, List<Path> extraClasses, String mainClass, Ocr ocr) {
        this.settings = settings;
        this.jars = jars.toAbsolutePath();
        this.extraClasses = List.copyOf(extraClasses);
        this.mainClass = mainClass;
        this.ocr = ocr;
    }

    Settings settings() {
        return settings;
    }

    Ocr ocr() {
        return ocr;
    }

    /// No honest worker writes a larger file. Blocks of a few characters take many times their text.
    long largestFile() {
        Budgets budgets = Budgets.from(settings);
        double largest =
                Math.max((double) Math.max(budgets.unpackedSize(), budgets.entrySize()), 16.0 * budgets.textSize());
        return (long) (largest + settings.get(Keys.UPLOAD_SIZE) + (64 << 20));
    }

    Order.Prepare preparation() {
        return new Order.Prepare(
                Budgets.from(settings),
                settings.find(Keys.ZIP_CHARSET).map(Charset::name).orElse(null),
                ocr.program() == null ? null : ocr.program().toString(),
                settings.get(Keys.OCR_LANGUAGES));
    }

    Process start(Path scratch) throws IOException {
        List<String> command = new ArrayList<>(SANDBOXED ? launcher(scratch) : List.of());
        command.addAll(worker(scratch));
        // The launcher keeps the standard error pipe as its tie to this process.
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(scratch.toFile()).redirectErrorStream(!SANDBOXED);
        Map<String, String> environment = builder.environment();
        environment.clear();
        // Without a locale, the JVM cannot name a file in a folder whose name is not ASCII.
        environment.put("LC_ALL", "C.UTF-8");
        environment.put("MALLOC_ARENA_MAX", "2");
        environment.put("OMP_THREAD_LIMIT", "1");
        if (ocr.data() != null) {
            environment.put("TESSDATA_PREFIX", ocr.data().toString());
        }
        return builder.start();
    }

    private List<String> launcher(Path scratch) {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(EVERY_JVM);
        command.addAll(List.of("-Xmx32m", "-cp", allJars(), LAUNCHER));
        command.add("scratch=" + scratch);
        command.add("file-size=" + largestFile());
        command.add("memory=" + (settings.get(Keys.PARSE_MEMORY) + NATIVE_MEMORY));
        Stream.of(List.of(jars), extraClasses, ocr.runtime())
                .flatMap(List::stream)
                .forEach(path -> command.add("read=" + path));
        if (ocr.program() != null) {
            command.add("run=" + ocr.program());
        }
        Stream.of(settings.get(Keys.DATA_DIR), Path.of(FolderScan.SETTINGS_FILE))
                .forEach(path -> command.add("hide=" + path.toAbsolutePath()));
        command.add("--");
        return command;
    }

    private List<String> worker(Path scratch) {
        long heap = settings.get(Keys.PARSE_MEMORY);
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(EVERY_JVM);
        command.addAll(List.of(
                "-Xmx" + heap,
                "-Xms" + Math.min(heap, 48 << 20),
                // Parsers catch the error, and go on with a document half read.
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:MaxHeapFreeRatio=50",
                "-XX:-ShrinkHeapInSteps",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                "--sun-misc-unsafe-memory-access=allow",
                "-Djava.awt.headless=true",
                "-Djava.io.tmpdir=" + scratch,
                "-Duser.home=" + scratch,
                "-Duser.language=en",
                "-Duser.country=US",
                "-Duser.timezone=UTC",
                "-cp",
                Stream.concat(Stream.of(allJars()), extraClasses.stream().map(Path::toString))
                        .collect(Collectors.joining(File.pathSeparator)),
                mainClass));
        return command;
    }

    private String allJars() {
        return jars + File.separator + "*";
    }
}
