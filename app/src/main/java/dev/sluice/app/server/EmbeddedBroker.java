package dev.sluice.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.DataFolder;
import dev.sluice.core.Ids;
import dev.sluice.core.StartupException;
import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.settings.Keys;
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
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// A single-node KRaft broker in this process: on loopback, and flushing to disk before it acknowledges. Sluice's own
/// secret is known only to this process. Other programs have another, with the rights that [BrokerRights] gives.
public final class EmbeddedBroker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedBroker.class);
    private static final String CONTROLLER = "CONTROLLER";

    /// Below the ports that systems give to outgoing connections, so that the same one is free at the next start.
    private static final int FIRST_PORT = 20_000;

    private static final int LAST_PORT = 30_000;

    /// A broker that has given up cannot shut down either.
    private static volatile boolean failed;

    private final KafkaRaftServer server;
    private final Map<String, String> client;

    private EmbeddedBroker(KafkaRaftServer server, Map<String, String> client) {
        this.server = server;
        this.client = client;
    }

    public static EmbeddedBroker start(DataFolder data, Settings settings) throws IOException {
        Path folder = data.kafka();
        format(folder);
        String secret = Ids.random(24);
        String login = login(BrokerRights.OWNER, secret);
        String brokerAddress = "127.0.0.1:" + data.brokerPort(EmbeddedBroker::choosePort);
        String controllerAddress = "127.0.0.1:" + tryPort(0).orElseThrow();

        Properties config = new Properties();
        try (InputStream fixed = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
            config.load(fixed);
        }
        config.put("log.dirs", folder.toString());
        config.put("listeners", "BROKER://" + brokerAddress + "," + CONTROLLER + "://" + controllerAddress);
        config.put("controller.quorum.voters", "1@" + controllerAddress);
        String owner = login + " user_" + BrokerRights.OWNER + "=\"" + secret + "\"";
        String guest = " user_" + BrokerRights.GUEST + "=\"" + data.brokerSecret() + "\"";
        config.put("listener.name.controller.plain.sasl.jaas.config", owner + ";");
        config.put("listener.name.broker.plain.sasl.jaas.config", owner + guest + ";");
        config.put("authorizer.class.name", BrokerRights.class.getName());
        config.put(BrokerRights.PREFIX_CONFIG, settings.get(Keys.TOPIC_PREFIX));
        config.put(TopicConfig.MAX_DECOMPRESSED_MESSAGE_BYTES_CONFIG, Integer.toString(Kafka.MAX_DECOMPRESSED_BYTES));
        String checkInterval =
                Long.toString(Math.min(15_000, Erasure.of(settings).step().toMillis()));
        List.of(
                        "log.cleaner.backoff.ms",
                        "log.retention.check.interval.ms",
                        "log.segment.delete.delay.ms",
                        "log.initial.task.delay.ms")
                .forEach(key -> config.put(key, checkInterval));

        Exit.Procedure gaveUp = (code, _) -> {
            failed = true;
            Restart.onceThereIsRoom(folder, code);
        };
        Exit.setHaltProcedure(gaveUp);
        Exit.setExitProcedure(gaveUp);
        return new EmbeddedBroker(
                LoneBroker.start(config),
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

    /// The value of `sasl.jaas.config`, without its closing semicolon.
    static String login(String user, String secret) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"" + user + "\" password=\""
                + secret + "\"";
    }

    /// What a client needs to connect.
    public Map<String, String> clientProperties() {
        return client;
    }

    @Override
    public void close() {
        if (!failed) {
            server.shutdown();
            server.awaitShutdown();
        }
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

    private static int choosePort(Optional<Integer> last) {
        int port = last.flatMap(EmbeddedBroker::tryPort)
                .or(() -> ThreadLocalRandom.current()
                        .ints(100, FIRST_PORT, LAST_PORT)
                        .mapToObj(EmbeddedBroker::tryPort)
                        .flatMap(Optional::stream)
                        .findFirst())
                .orElseThrow(() -> new StartupException("Cannot listen on 127.0.0.1 for the embedded Kafka broker."));
        if (last.isPresent() && last.get() != port) {
            LOG.warn("Port {} is taken, so Kafka moves to {}. Run `sluice kafka-config` again.", last.get(), port);
        }
        return port;
    }

    /// The port if it is free. For 0, any free one.
    private static Optional<Integer> tryPort(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            return Optional.of(socket.getLocalPort());
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
