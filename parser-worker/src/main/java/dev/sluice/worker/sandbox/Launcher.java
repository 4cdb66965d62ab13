package dev.sluice.worker.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Confines its own thread, then replaces its process with the worker's JVM. Landlock and seccomp bind only the
/// calling thread and what it starts later, so a JVM that is already running cannot be confined from within.
///
/// Its arguments are `name=value` options, then `--`, then the command:
///
/// - `scratch`: the one folder that may be written
/// - `read`, repeated: files and folders that may be read, beside the JDK and the system's libraries
/// - `run`, repeated: programs that may be started, beside the JDK's
/// - `hide`, repeated: what stays out of reach even if it lies in one of those
/// - `file-size`, `memory`: the most bytes in a file, and in the private memory of a process
///
/// What the kernel does not offer is left out. The worker learns what is in force from two system properties.
public final class Launcher {
    public static final String LANDLOCK = "sluice.landlock";
    public static final String SECCOMP = "sluice.seccomp";

    private final Map<String, List<String>> options = new HashMap<>();
    private final List<String> command;

    private Launcher(List<String> arguments) {
        int split = arguments.indexOf("--");
        for (String option : arguments.subList(0, split)) {
            String[] parts = option.split("=", 2);
            options.computeIfAbsent(parts[0], _ -> new ArrayList<>()).add(parts[1]);
        }
        command = new ArrayList<>(arguments.subList(split + 1, arguments.size()));
    }

    public static void main(String[] arguments) throws IOException {
        new Launcher(List.of(arguments)).launch();
    }

    private void launch() throws IOException {
        Linux linux = new Linux();
        FileGrants grants = new FileGrants(paths("scratch").getFirst(), paths("read"), paths("run"), paths("hide"));
        ProcessLimits limits = new ProcessLimits(linux);
        limits.dieWithRunner();
        limits.cap(number("file-size"), number("memory"));
        limits.dropPrivileges();
        Landlock landlock = new Landlock(linux);
        int version = landlock.restrict(grants);
        boolean seccomp = new Seccomp(linux, landlock.confinesSignals()).install();
        command.addAll(1, List.of("-D" + LANDLOCK + "=" + version, "-D" + SECCOMP + "=" + seccomp));
        linux.exec(command, System.getenv());
    }

    private List<Path> paths(String option) {
        return options.getOrDefault(option, List.of()).stream().map(Path::of).toList();
    }

    private long number(String option) {
        return Long.parseLong(requireNonNull(options.get(option), option).getFirst());
    }
}
