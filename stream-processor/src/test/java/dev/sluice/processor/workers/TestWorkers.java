package dev.sluice.processor.workers;

import dev.sluice.core.settings.Settings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Commands that start real worker JVMs from the packaged jars.
public final class TestWorkers {
    public static final Path JARS = Path.of(System.getProperty("sluice.root"), "parser-worker/target/worker");
    public static final Ocr NO_OCR = Ocr.find("", "eng");

    private TestWorkers() {}

    public static WorkerCommand product(Settings settings, Ocr ocr) {
        return new WorkerCommand(settings, JARS, List.of(), WorkerCommand.MAIN_CLASS, ocr);
    }

    /// The same JVM in the same sandbox, with a [ScriptedWorker] in place of the parsers.
    public static WorkerCommand scripted(Settings settings, Path... readable) {
        List<Path> classes =
                Stream.concat(Stream.of(testClasses()), Stream.of(readable)).toList();
        return new WorkerCommand(settings, JARS, classes, ScriptedWorker.class.getName(), NO_OCR);
    }

    /// The running processes whose command line names this folder.
    public static List<ProcessHandle> processesIn(Path scratch) {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(scratch.toString()))
                .toList();
    }

    /// The folders of the scripted workers that hang.
    public static List<Path> hangingIn(Path scratch) throws IOException {
        try (Stream<Path> folders = Files.list(scratch)) {
            return folders.filter(folder -> Files.exists(folder.resolve("hanging")))
                    .toList();
        }
    }

    public static List<Path> filesIn(Path scratch) throws IOException {
        try (Stream<Path> all = Files.walk(scratch)) {
            return all.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .toList();
        }
    }

    private static Path testClasses() {
        try {
            return Path.of(TestWorkers.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
