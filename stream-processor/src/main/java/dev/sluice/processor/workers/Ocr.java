package dev.sluice.processor.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Tesseract, as the server finds it at its start. A worker has no `PATH`, so it is told.
///
/// @param program null if scans cannot be read
/// @param data the folder of its languages
/// @param detail its languages, or why it cannot be used
public record Ocr(@Nullable Path program, @Nullable Path data, String detail) {
    private static final Logger LOG = LoggerFactory.getLogger(Ocr.class);
    private static final Pattern DATA_FOLDER = Pattern.compile("languages in \"(.+)\"");

    /// @param searchPath folders, as in `PATH`
    /// @param languages as in `ocr.languages`
    public static Ocr find(String searchPath, String languages) {
        return Stream.of(searchPath.split(File.pathSeparator))
                .flatMap(folder -> Stream.of(new File(folder, "tesseract"), new File(folder, "tesseract.exe")))
                .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
                .findFirst()
                .map(file -> ask(file.toPath(), languages))
                .orElse(new Ocr(null, null, "Tesseract is not on the PATH. Install it and restart to read scans."));
    }

    private static Ocr ask(Path program, String languages) {
        try {
            Process process = new ProcessBuilder(program.toString(), "--list-langs")
                    .redirectErrorStream(true)
                    .start();
            CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(process::destroyForcibly);
            String listing = new String(process.getInputStream().readAllBytes(), UTF_8);
            List<String> missing = new ArrayList<>(List.of(languages.split("\\+")));
            missing.removeAll(listing.lines().map(String::strip).toList());
            if (!missing.isEmpty()) {
                return unusable("Tesseract lacks the language " + String.join(", ", missing)
                        + ". Install it or change ocr.languages, and restart to read scans.");
            }
            Path real = program.toRealPath();
            // Before version 5, Tesseract does not say where its data is.
            Matcher folder = DATA_FOLDER.matcher(listing);
            return new Ocr(real, folder.find() ? Path.of(folder.group(1)).toAbsolutePath() : null, languages);
        } catch (IOException e) {
            return unusable("Tesseract does not run: " + e.getMessage());
        }
    }

    private static Ocr unusable(String reason) {
        LOG.warn("OCR is off. {}", reason);
        return new Ocr(null, null, reason);
    }

    /// What it must be able to read: its libraries, and its data wherever that may be.
    List<Path> runtime() {
        if (program == null) {
            return List.of();
        }
        Path prefix = program.resolve("../..").normalize();
        Path libraries = prefix.resolve("lib");
        return data == null
                ? List.of(
                        libraries,
                        prefix.resolve("share/tessdata"),
                        prefix.resolve("share/tesseract"),
                        prefix.resolve("share/tesseract-ocr"))
                : List.of(libraries, data);
    }
}
