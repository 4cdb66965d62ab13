package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Ids;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.testing.FreePorts;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/// A server started for one benchmark, on an empty data folder.
final class Target extends Remote implements Closeable {
    private static final String KEY = Ids.random(16);

    private final Path folder = Files.createTempDirectory("sluice-benchmark");
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> up = new ArrayList<>(List.of("up"));
    private final int port;
    private Process process;
    private double secondsToReady;

    /// @param settings the environment variables that differ from the defaults and from this process's
    Target(Map<String, String> settings, String... options) throws IOException {
        this(FreePorts.next(), settings, List.of(options));
    }

    private Target(int port, Map<String, String> settings, List<String> options) throws IOException {
        super("http://127.0.0.1:" + port, KEY);
        this.port = port;
        up.addAll(options);
        environment.put(Keys.PORT.variable(), Integer.toString(port));
        environment.put(Keys.API_KEY.variable(), KEY);
        environment.put(Keys.DATA_DIR.variable(), folder.resolve("data").toString());
        if (System.getenv(Keys.OPENSEARCH_URL.variable()) != null) {
            // Each server has its own log, so it needs its own index.
            environment.put(Keys.TOPIC_PREFIX.variable(), "benchmark-" + Ids.random(4) + ".");
        }
        environment.putAll(settings);
        process = start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> process.destroy()));
    }

    /// The folder with the server's jars.
    static Path jars() {
        return Path.of(System.getProperty("sluice.command")).resolveSibling("../lib");
    }

    String inboxTopic() {
        return environment.getOrDefault(Keys.TOPIC_PREFIX.variable(), "sluice.") + "inbox";
    }

    double secondsToReady() {
        return secondsToReady;
    }

    /// Stops it, with `kill -9` if `killed`, and starts it again.
    void restart(boolean killed) throws IOException {
        if (killed) {
            process.destroyForcibly();
        }
        stop();
        process = start();
    }

    /// Runs a client command against it, and gives what that prints.
    String run(String... arguments) {
        try {
            Process command = command(List.of(arguments))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String output = new String(command.getInputStream().readAllBytes(), UTF_8);
            if (command.onExit().join().exitValue() != 0) {
                throw new IOException("sluice " + arguments[0] + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// A folder that is removed with the server.
    Path scratch() {
        return folder;
    }

    /// The resident memory of the server and its workers. Only Linux tells it.
    long residentMiB() {
        return sum("status", "VmRSS:") >> 10;
    }

    /// What the server and its workers have sent to the disk. Only Linux tells it.
    long writtenBytes() {
        return sum("io", "write_bytes:") - sum("io", "cancelled_write_bytes:");
    }

    /// What the server's heap holds after a full collection.
    long liveHeapMiB() throws IOException {
        Process jcmd = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        Long.toString(process.pid()),
                        "GC.class_histogram")
                .start();
        String[] total = new String(jcmd.getInputStream().readAllBytes(), UTF_8)
                .strip()
                .lines()
                .toList()
                .getLast()
                .split("\\s+");
        return Long.parseLong(total[total.length - 1]) >> 20;
    }

    /// What the workers' scratch folders hold.
    long scratchBytes() {
        return FileUtils.sizeOfDirectory(folder.resolve("data/scratch").toFile());
    }

    int port() {
        return port;
    }

    @Override
    public void close() throws IOException {
        stop();
        PathUtils.deleteDirectory(folder);
    }

    private Process start() throws IOException {
        long start = System.nanoTime();
        Process started =
                command(up).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        if (started.inputReader(UTF_8).lines().noneMatch(line -> line.contains("is ready"))) {
            throw new IOException("The server did not start");
        }
        secondsToReady = Measures.secondsSince(start);
        return started;
    }

    private void stop() {
        process.toHandle().destroy();
        process.onExit().join();
    }

    private ProcessBuilder command(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(System.getProperty("sluice.command")).directory(folder.toFile());
        builder.command().addAll(arguments);
        builder.environment().putAll(environment);
        return builder;
    }

    private long sum(String file, String field) {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .mapToLong(one -> read(Path.of("/proc/" + one.pid(), file), field))
                .sum();
    }

    private static long read(Path file, String field) {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.filter(line -> line.startsWith(field))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("[^0-9]", "")))
                    .sum();
        } catch (IOException | UncheckedIOException ended) {
            return 0;
        }
    }
}
