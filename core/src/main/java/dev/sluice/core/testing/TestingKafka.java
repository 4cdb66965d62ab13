package dev.sluice.core.testing;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Ids;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;

/// Kafka brokers as child processes on loopback. Sluice reaches them over TLS with SASL.
public final class TestingKafka implements AutoCloseable {
    private static final Path BIN = Path.of(System.getProperty("java.home"), "bin");
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private record Ports(int client, int peer, int controller) {}

    private final Path folder;
    private final Path jars;
    private final String secret = Ids.random(12);
    private final List<Ports> ports = new ArrayList<>();
    private final Map<Integer, Process> brokers = new ConcurrentHashMap<>();

    /// Returns once the processes have been started. A client waits for them by itself.
    ///
    /// @param jars the release's `lib`, which holds a broker
    public TestingKafka(Path folder, Path jars, int count) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.jars = jars;
        while (ports.size() < count) {
            ports.add(new Ports(FreePorts.next(), FreePorts.next(), FreePorts.next()));
        }
        finish(new ProcessBuilder(
                BIN.resolve("keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "SAN=IP:127.0.0.1",
                "-keystore",
                keys().toString(),
                "-storepass",
                secret));
        Files.writeString(folder.resolve("logback.xml"), """
                <configuration>
                  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                    <encoder><pattern>%date %level %logger{0} %msg%n</pattern></encoder>
                  </appender>
                  <root level="WARN"><appender-ref ref="out"/></root>
                </configuration>
                """);
        String cluster = Uuid.randomUuid().toString();
        for (int broker = 0; broker < count; broker++) {
            String config =
                    Files.writeString(config(broker), properties(broker)).toString();
            finish(java("kafka.tools.StorageTool", "format", "--cluster-id=" + cluster, "--config", config));
            start(broker);
        }
    }

    /// What a Kafka client needs.
    public Map<String, String> client() {
        return Map.of(
                "bootstrap.servers",
                ports.stream().map(port -> "127.0.0.1:" + port.client()).collect(Collectors.joining(",")),
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN + "username=\"sluice\" password=\"" + secret + "\";",
                "ssl.truststore.location",
                keys().toString(),
                "ssl.truststore.password",
                secret);
    }

    /// The environment that points a Sluice here.
    public Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>();
        client().forEach((key, value) -> environment.put(
                key.equals("bootstrap.servers")
                        ? Keys.KAFKA_BOOTSTRAP.variable()
                        : Setting.variableFor(Keys.KAFKA_CLIENT_PREFIX + key),
                value));
        return environment;
    }

    /// The folder with every broker's log.
    public Path data() {
        return folder;
    }

    public int size() {
        return ports.size();
    }

    /// Starts a broker that was killed.
    public void start(int broker) throws IOException {
        String main = size() == 1 ? "dev.sluice.app.server.LoneBroker" : "kafka.Kafka";
        brokers.put(broker, java(main, config(broker).toString()).start());
    }

    /// As `kill -9`.
    public void kill(int broker) {
        requireNonNull(brokers.get(broker)).destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        brokers.keySet().forEach(this::kill);
    }

    private String properties(int broker) {
        Ports own = ports.get(broker);
        String voters = IntStream.range(0, size())
                .mapToObj(other -> other + "@127.0.0.1:" + ports.get(other).controller())
                .collect(Collectors.joining(","));
        return """
                node.id=%1$d
                process.roles=broker,controller
                log.dirs=%2$s
                listeners=CLIENT://127.0.0.1:%3$d,PEER://127.0.0.1:%4$d,CONTROLLER://127.0.0.1:%5$d
                listener.security.protocol.map=CLIENT:SASL_SSL,PEER:PLAINTEXT,CONTROLLER:PLAINTEXT
                inter.broker.listener.name=PEER
                controller.listener.names=CONTROLLER
                controller.quorum.voters=%6$s
                sasl.enabled.mechanisms=PLAIN
                listener.name.client.plain.sasl.jaas.config=%7$s user_sluice="%8$s";
                ssl.keystore.location=%9$s
                ssl.keystore.password=%8$s
                auto.create.topics.enable=false
                offsets.topic.replication.factor=%10$d
                transaction.state.log.replication.factor=%10$d
                transaction.state.log.min.isr=%11$d
                offsets.topic.num.partitions=3
                transaction.state.log.num.partitions=3
                group.initial.rebalance.delay.ms=0
                log.cleaner.dedupe.buffer.size=8388608
                log.cleaner.backoff.ms=2000
                log.retention.check.interval.ms=2000
                log.segment.delete.delay.ms=2000
                log.initial.task.delay.ms=2000
                log.index.size.max.bytes=1048576
                broker.heartbeat.interval.ms=1000
                broker.session.timeout.ms=6000
                """.formatted(
                        broker,
                        folder.resolve("log-" + broker),
                        own.client(),
                        own.peer(),
                        own.controller(),
                        voters,
                        LOGIN,
                        secret,
                        keys(),
                        size(),
                        size() / 2 + 1);
    }

    private ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                BIN.resolve("java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dlogback.configurationFile=" + folder.resolve("logback.xml"),
                "-cp",
                jars + File.separator + "*"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("output.txt").toFile()));
    }

    private void finish(ProcessBuilder tool) throws IOException {
        if (tool.start().onExit().join().exitValue() != 0) {
            throw new IOException(tool.command().getFirst() + " failed in " + folder);
        }
    }

    private Path config(int broker) {
        return folder.resolve("broker-" + broker + ".properties");
    }

    private Path keys() {
        return folder.resolve("keys.p12");
    }
}
