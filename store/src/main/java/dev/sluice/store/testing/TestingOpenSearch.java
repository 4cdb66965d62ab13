package dev.sluice.store.testing;

import dev.sluice.core.testing.FreePorts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;

/// One OpenSearch node with k-NN, as a child process on loopback. The test build of the `store` module unpacks it, and
/// the property `sluice.root` says where the checkout is.
public final class TestingOpenSearch implements AutoCloseable {
    /// Starts fast, and is small enough for a few thousand documents.
    private static final List<String> FRUGAL = List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private static final Duration START_TIME = Duration.ofMinutes(4);
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path home;
    private final int port = FreePorts.next();
    private final List<String> command = new ArrayList<>();
    private volatile Process process;

    private TestingOpenSearch(List<String> jvmOptions) throws IOException {
        this.home = Files.createTempDirectory("opensearch");
        copy(distribution(), home);
        Path temporary = Files.createDirectory(home.resolve("tmp"));
        Files.createDirectory(home.resolve("logs"));
        Files.writeString(home.resolve("config/opensearch.yml"), """
                discovery.type: single-node
                network.host: 127.0.0.1
                http.port: %d
                transport.port: 0
                cluster.routing.allocation.disk.threshold_enabled: false
                """.formatted(port));
        Path jdk = Path.of(System.getProperty("java.home"));
        if (ROOT) {
            // OpenSearch refuses to run as root, and no other user can reach a JDK in root's home.
            jdk = isOpenToAll(jdk) ? jdk : copy(jdk, home.resolve("jdk"));
            new ProcessBuilder("chown", "-R", "nobody", home.toString())
                    .start()
                    .onExit()
                    .join();
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        command.add(jdk.resolve("bin/java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-javaagent:agent/opensearch-agent.jar",
                "--enable-native-access=ALL-UNNAMED",
                "-Dlog4j2.disable.jmx=true",
                "-Djava.io.tmpdir=" + temporary,
                "-Dopensearch.path.home=" + home,
                "-Dopensearch.path.conf=" + home.resolve("config"),
                "-Dopensearch.distribution.type=zip",
                "-cp",
                home + "/lib/*",
                "org.opensearch.bootstrap.OpenSearch"));
        this.process = launch();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /// Whether the build has unpacked it. A build without tests has not.
    public static boolean isAvailable() {
        return Files.isDirectory(distribution().resolve("plugins/opensearch-knn"));
    }

    /// Returns when it takes requests.
    public static TestingOpenSearch start() {
        return start(FRUGAL);
    }

    /// For a benchmark, which wants more heap and the optimising compiler.
    public static TestingOpenSearch start(List<String> jvmOptions) {
        try {
            TestingOpenSearch node = new TestingOpenSearch(jvmOptions);
            node.awaitReady();
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// The value for `store.opensearch-url`.
    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /// The folder with the node's indices.
    public Path data() {
        return home.resolve("data");
    }

    /// OpenSearch's own Lucene and codecs, for a program that reads its files.
    public String classPath() {
        return Stream.of("lib", "plugins/opensearch-knn", "modules/transport-grpc")
                .map(jars -> home.resolve(jars) + "/*")
                .collect(Collectors.joining(":"));
    }

    public long pid() {
        return process.pid();
    }

    /// As `kill -9`. Returns when the process is gone.
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /// Kills it if it runs, and starts it on the same port and data. Returns when it takes requests.
    public void restart() {
        kill();
        try {
            process = launch();
            awaitReady();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Kills it and removes its data.
    @Override
    public void close() {
        kill();
        try {
            IOUtils.rm(home);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Process launch() throws IOException {
        return new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("output.log").toFile())
                .start();
    }

    private void awaitReady() throws IOException {
        HttpRequest health = HttpRequest.newBuilder(URI.create(url() + "/_cluster/health?wait_for_status=yellow"))
                .timeout(START_TIME)
                .build();
        long deadline = System.nanoTime() + START_TIME.toNanos();
        try (HttpClient client = HttpClient.newHttpClient()) {
            while (!client.sendAsync(health, HttpResponse.BodyHandlers.discarding())
                    .handle((response, failure) -> failure == null && response.statusCode() == 200)
                    .join()) {
                if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                    String output = Files.readString(home.resolve("output.log"));
                    close();
                    throw new IllegalStateException("OpenSearch did not start:\n" + output);
                }
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            }
        }
    }

    private static Path distribution() {
        return Path.of(System.getProperty("sluice.root", "."), "store/target/opensearch");
    }

    private static boolean isOpenToAll(Path folder) throws IOException {
        return Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_EXECUTE)
                && (folder.getParent() == null || isOpenToAll(folder.getParent()));
    }

    private static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> tree = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
            for (Path path : tree.filter(Files::exists).toList()) {
                Path target = to.resolve(from.relativize(path));
                if (Files.isDirectory(path)) {
                    Files.createDirectories(target);
                } else {
                    Files.copy(path, target, StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
        return to;
    }
}
