package dev.sluice.app.server;

import dev.sluice.app.DataFolder;
import dev.sluice.core.StartupException;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.events.webhook.Receiver;
import dev.sluice.models.BuiltInEmbedder;
import dev.sluice.models.Embedder;
import dev.sluice.models.remote.ModelServices;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/// One node. Its parts start in the order in which they need each other, and close in the reverse.
public final class Server implements AutoCloseable {
    private static final int SHORTEST_PUBLIC_KEY = 16;

    private final Settings settings;
    private final Set<Role> roles;
    private final DataFolder folder;
    private final Parts parts = new Parts();

    public Server(Settings settings, Set<Role> roles) {
        Role.check(roles, settings);
        this.settings = settings;
        this.roles = roles;
        this.folder = DataFolder.of(settings);
    }

    /// Returns when every role is ready.
    ///
    /// @param workerJars the folder with the parser worker's class path
    /// @param reEmbed whether the vectors of another embedding model may be dropped
    public DataFolder.Running start(Path workerJars, boolean reEmbed) throws IOException {
        ModelServices models = new ModelServices(settings);
        Optional<Receiver> receiver = Receiver.of(settings);
        parts.own(folder.lock());
        ServerSocketChannel socket = parts.own(listen());
        Logs.start(folder.logs(), settings.get(Keys.LOG_JSON));
        DataFolder.Running running =
                new DataFolder.Running(ProcessHandle.current().pid(), url(socket), firstKey(socket));
        folder.announce(running);
        parts.own(folder::withdraw);

        // The model loads while the broker starts.
        CompletableFuture<Embedder> embedder = new CompletableFuture<>();
        if (roles.contains(Role.INDEX) || roles.contains(Role.QUERY)) {
            var _ = embedder.completeAsync(
                    () -> parts.own(models.embedder().orElseGet(() -> BuiltInEmbedder.load(folder.cache()))));
        }
        Kafka kafka = connect();
        Wiring wiring = new Wiring(parts, settings, folder, kafka, models, running.key());
        if (roles.contains(Role.PROCESS)) {
            wiring.startProcessing(workerJars, receiver);
        }
        if (Role.needStore(roles)) {
            wiring.startOnStore(roles, embedder::join, reEmbed);
        }
        wiring.serve(KafkaAccess.route(kafka, settings.isSet(Keys.KAFKA_BOOTSTRAP) ? null : folder.brokerSecret()));
        wiring.open(socket);
        return running;
    }

    @Override
    public void close() {
        parts.close();
    }

    private String firstKey(ServerSocketChannel socket) {
        String key = settings.find(Keys.API_KEY).orElseGet(folder::generateKeyOnce);
        boolean exposed = !socket.socket().getInetAddress().isLoopbackAddress() || settings.isSet(Keys.ALLOWED_HOSTS);
        if (exposed && key.length() < SHORTEST_PUBLIC_KEY) {
            throw new StartupException("On a server that other machines can reach, " + Keys.API_KEY.key()
                    + " must have " + SHORTEST_PUBLIC_KEY
                    + " characters or more. Choose a longer one, or unset it to have one generated.");
        }
        return key;
    }

    private Kafka connect() throws IOException {
        Map<String, String> client = new HashMap<>(settings.kafkaClient());
        Optional<String> cluster = settings.find(Keys.KAFKA_BOOTSTRAP);
        if (cluster.isPresent()) {
            client.put("bootstrap.servers", cluster.get());
        } else {
            client.putAll(parts.own(EmbeddedBroker.start(folder, settings)).clientProperties());
        }
        // How long the work of a node that died waits for it to come back.
        client.putIfAbsent("session.timeout.ms", "15000");
        Kafka kafka = new Kafka(client, settings.get(Keys.TOPIC_PREFIX));
        TopicSetup.ensure(kafka, settings, settings.find(Keys.PARTITIONS).orElse(cluster.isPresent() ? 12 : 1));
        return kafka;
    }

    private ServerSocketChannel listen() throws IOException {
        String host = settings.get(Keys.HOST);
        int port = settings.get(Keys.PORT);
        ServerSocketChannel socket = ServerSocketChannel.open();
        try {
            socket.setOption(StandardSocketOptions.SO_REUSEADDR, true);
            return socket.bind(new InetSocketAddress(InetAddress.getByName(host), port), 1024);
        } catch (IOException e) {
            socket.close();
            throw new StartupException(
                    "Cannot listen on " + host + ":" + port + " (" + e.getMessage() + "). Stop what is using the port, "
                            + "or set SLUICE_PORT or SLUICE_HOST.",
                    e);
        }
    }

    private String url(ServerSocketChannel socket) {
        String host = socket.socket().getInetAddress().isAnyLocalAddress() ? "127.0.0.1" : settings.get(Keys.HOST);
        return "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + settings.get(Keys.PORT);
    }
}
