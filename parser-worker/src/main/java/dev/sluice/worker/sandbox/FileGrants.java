package dev.sluice.worker.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// The files that a worker may reach. Every path is real: it exists, and passes through no link.
final class FileGrants {
    private static final List<String> SYSTEM = List.of(
            "/lib",
            "/lib64",
            "/usr/lib",
            "/usr/lib64",
            "/usr/local/lib",
            "/nix/store",
            "/etc/ld.so.cache",
            "/etc/localtime",
            "/etc/fonts",
            "/usr/share/fonts",
            "/usr/local/share/fonts",
            "/usr/share/fontconfig",
            "/var/cache/fontconfig",
            "/dev/random",
            "/dev/urandom",
            "/dev/zero",
            "/proc/self",
            "/proc/cpuinfo",
            "/proc/meminfo",
            "/proc/stat",
            "/sys/devices/system/cpu",
            "/sys/kernel/mm/transparent_hugepage");

    private final List<Path> hidden;
    private final List<Path> writable;
    private final Set<Path> readable = new LinkedHashSet<>();
    private final List<Path> runnable;

    FileGrants(Path scratch, List<Path> read, List<Path> run, List<Path> hide) throws IOException {
        Path jdk = Path.of(System.getProperty("java.home"));
        hidden = real(hide.stream());
        writable = real(Stream.of(scratch, Path.of("/dev/null")));
        runnable = real(
                Stream.of(Stream.of(jdk.resolve("bin/java"), jdk.resolve("lib/jspawnhelper")), loaders(), run.stream())
                        .flatMap(paths -> paths));
        for (Path path : real(Stream.of(SYSTEM.stream().map(Path::of), Stream.of(jdk), links(jdk), read.stream())
                .flatMap(paths -> paths))) {
            addReadable(path);
        }
    }

    List<Path> writable() {
        return writable;
    }

    Set<Path> readable() {
        return readable;
    }

    List<Path> runnable() {
        return runnable;
    }

    /// Landlock has no exceptions, so a folder that holds something hidden is granted by its other children.
    private void addReadable(Path path) throws IOException {
        if (hidden.stream().noneMatch(secret -> secret.startsWith(path))) {
            readable.add(path);
        } else if (!hidden.contains(path)) {
            try (Stream<Path> children = Files.list(path)) {
                for (Path child :
                        children.filter(child -> !Files.isSymbolicLink(child)).toList()) {
                    addReadable(child);
                }
            }
        }
    }

    /// Distributions link parts of a JDK to `/etc` and `/usr/share`.
    private static Stream<Path> links(Path jdk) throws IOException {
        List<Path> links = new ArrayList<>();
        for (Path folder : real(Stream.of(jdk.resolve("conf"), jdk.resolve("lib")))) {
            links.add(folder);
            try (Stream<Path> found = Files.find(folder, 5, (_, attributes) -> attributes.isSymbolicLink())) {
                found.forEach(links::add);
            }
        }
        return links.stream();
    }

    /// The dynamic loader is run along with any program. The one in this process is the one that they use.
    private static Stream<Path> loaders() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains("/ld-"))
                .map(line -> Path.of(line.substring(line.indexOf('/'))));
    }

    private static List<Path> real(Stream<Path> paths) throws IOException {
        List<Path> real = new ArrayList<>();
        for (Path path : paths.distinct().filter(Files::exists).toList()) {
            real.add(path.toRealPath());
        }
        return real;
    }
}
