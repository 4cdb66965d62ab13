package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.testing.FreePorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/// A real server, started from the release folder as a user would start it.
final class TestingServer implements AutoCloseable {
    static final Path RELEASE = Path.of(System.getProperty("sluice.root"), "app/target/sluice");
    static final Duration PATIENCE = Duration.ofMinutes(3);

    static {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    }

    record Run(int exit, String out, String err) {}

    final Path folder;
    final int port = FreePorts.next();
    final Map<String, String> environment = new HashMap<>();
    Path command = RELEASE.resolve("bin/sluice");
    Api api;

    private Process process;

    /// @param settings names and values of environment variables, in turn
    TestingServer(Path folder, String... settings) {
        this.folder = folder;
        environment.put("SLUICE_PORT", Integer.toString(port));
        environment.put("XDG_STATE_HOME", folder.resolve(".state").toString());
        for (int index = 0; index < settings.length; index += 2) {
            environment.put(settings[index], settings[index + 1]);
        }
    }

    Path data() {
        return folder.resolve("sluice-data");
    }

    TestingServer start(String... paths) throws IOException {
        Files.deleteIfExists(consoleFile());
        ProcessBuilder builder =
                builder(Stream.concat(Stream.of("up"), Stream.of(paths)).toArray(String[]::new));
        builder.environment().computeIfAbsent("SLUICE_JAVA_OPTS", _ -> QuickStart.options());
        process = builder.redirectErrorStream(true)
                .redirectOutput(consoleFile().toFile())
                .start();
        awaitOutput("is ready at");
        String key = environment.get("SLUICE_API_KEY");
        api = new Api(
                port,
                key != null ? key : Files.readString(data().resolve("api-key")).strip());
        return this;
    }

    String awaitOutput(String text) throws IOException {
        await().atMost(PATIENCE)
                .until(() ->
                        !process.isAlive() || Files.readString(consoleFile()).contains(text));
        String output = Files.readString(consoleFile());
        assertThat(output).contains(text);
        return output;
    }

    String console() throws IOException {
        return Files.readString(consoleFile());
    }

    /// How often this process has become ready.
    int starts() throws IOException {
        return console().split("is ready at", -1).length - 1;
    }

    /// Sends a signal, such as `STOP`, to the server alone.
    void signal(String name) throws IOException {
        Process kill = new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid()).start();
        assertThat(kill.onExit().join().exitValue()).isZero();
    }

    void killWorkers() {
        workers().forEach(ProcessHandle::destroyForcibly);
    }

    /// Runs another `sluice` command in the server's folder.
    Run run(String... arguments) throws IOException, InterruptedException {
        return run(builder(arguments));
    }

    Run run(ProcessBuilder builder) throws IOException, InterruptedException {
        Path out = folder.resolve(".out");
        Path err = folder.resolve(".err");
        Process other =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(other.waitFor(PATIENCE)).as("the command ends").isTrue();
        } finally {
            other.destroyForcibly();
        }
        return new Run(other.exitValue(), Files.readString(out), Files.readString(err));
    }

    ProcessBuilder builder(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(command.toString()), Stream.of(arguments))
                .toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("SLUICE_"));
        builder.environment().putAll(environment);
        return builder.directory(folder.toFile());
    }

    List<ProcessHandle> workers() {
        return process.descendants().toList();
    }

    /// `kill -9`. The workers must notice by themselves.
    void kill() {
        List<ProcessHandle> workers = workers();
        process.destroyForcibly().onExit().join();
        await().atMost(PATIENCE).until(() -> workers.stream().noneMatch(TestingServer::isRunning));
    }

    /// SIGTERM. Gives the exit code.
    int stop() {
        process.destroy();
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    @Override
    public void close() {
        if (process != null) {
            kill();
        }
    }

    /// A dead process stays listed, with no command, until something reaps it.
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private Path consoleFile() {
        return folder.resolve(".console");
    }
}
