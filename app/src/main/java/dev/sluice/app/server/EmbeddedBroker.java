package dev.sluice.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Ids;
import dev.sluice.core.StartupException;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/// A single-node KRaft broker in this process: on loopback, behind a secret that only this process knows, and
/// flushing to disk before it acknowledges.
final class EmbeddedBroker implements AutoCloseable {
    private static final String USER = "sluice";
    private static final String CONTROLLER = "CONTROLLER";

    private final KafkaRaftServer server;
    private final Map<String, String> client;

    private EmbeddedBroker(KafkaRaftServer server, Map<String, String> client) {
        this.server = server;
        this.client = client;
    }

    static EmbeddedBroker start(Path folder, Settings settings) throws IOException {
        format(folder);
        String secret = Ids.random(24);
        String login = "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"" + USER
                + "\" password=\"" + secret + "\"";
        String brokerAddress;
        String controllerAddress;
        try (ServerSocket one = freePort();
                ServerSocket other = freePort()) {
            brokerAddress = "127.0.0.1:" + one.getLocalPort();
            controllerAddress = "127.0.0.1:" + other.getLocalPort();
        }

        Properties config = new Properties();
        try (InputStream fixed = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
            config.load(fixed);
        }
        config.put("log.dirs", folder.toString());
        config.put("listeners", "BROKER://" + brokerAddress + "," + CONTROLLER + "://" + controllerAddress);
        config.put("controller.quorum.voters", "1@" + controllerAddress);
        for (String listener : List.of("broker", "controller")) {
            config.put(
                    "listener.name." + listener + ".plain.sasl.jaas.config",
                    login + " user_" + USER + "=\"" + secret + "\";");
        }
        String checkInterval =
                Long.toString(Math.min(15_000, TopicSetup.step(settings).toMillis()));
        List.of(
                        "log.cleaner.backoff.ms",
                        "log.retention.check.interval.ms",
                        "log.segment.delete.delay.ms",
                        "log.initial.task.delay.ms")
                .forEach(key -> config.put(key, checkInterval));

        KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
        server.startup();
        return new EmbeddedBroker(
                server,
                Map.of(
                        "bootstrap.servers", brokerAddress,
                        "security.protocol", "SASL_PLAINTEXT",
                        "sasl.mechanism", "PLAIN",
                        "sasl.jaas.config", login + ";",
                        // Lets the system size the buffers, which on loopback triples the speed of large records.
                        "send.buffer.bytes", "-1",
                        "receive.buffer.bytes", "-1",
                        "retry.backoff.ms", "20"));
    }

    /// What a client needs to connect.
    Map<String, String> clientProperties() {
        return client;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    private static void format(Path folder) {
        if (Files.exists(folder.resolve("meta.properties"))) {
            return;
        }
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(1)
                    .setClusterId(Uuid.randomUuid().toString())
                    .addDirectory(folder.toString())
                    .setMetadataLogDirectory(folder.toString())
                    .setControllerListenerName(CONTROLLER)
                    .run();
        } catch (Exception e) {
            throw new StartupException("Cannot prepare " + folder + " for Kafka: " + e, e);
        }
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
    }
}
