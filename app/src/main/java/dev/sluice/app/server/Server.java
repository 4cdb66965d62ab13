package dev.sluice.app.server;

import dev.sluice.app.DataFolder;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Service;
import dev.sluice.core.SluiceException;
import dev.sluice.core.StartupException;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Gateway;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.Security;
import dev.sluice.indexer.Indexer;
import dev.sluice.ingest.IngestApi;
import dev.sluice.models.BuiltInEmbedder;
import dev.sluice.models.BuiltInTokens;
import dev.sluice.models.Embedder;
import dev.sluice.models.remote.ModelServices;
import dev.sluice.processor.extraction.ExtractionRunner;
import dev.sluice.processor.ledger.Janitor;
import dev.sluice.processor.ledger.LedgerService;
import dev.sluice.processor.runner.JobRunner;
import dev.sluice.query.desk.MeteredLlm;
import dev.sluice.store.Store;
import dev.sluice.store.lucene.LuceneStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Every role in one process. Parts start in the order in which they need each other, and close in the reverse.
public final class Server implements AutoCloseable {
    private static final int SHORTEST_PUBLIC_KEY = 16;
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    private final Settings settings;
    private final DataFolder folder;
    private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();

    public Server(Settings settings) {
        this.settings = settings;
        this.folder = DataFolder.of(settings);
    }

    /// Returns when every role is ready.
    ///
    /// @param workerJars the folder with the parser worker's class path
    /// @param reEmbed whether the vectors of another embedding model may be dropped
    public DataFolder.Running start(Path workerJars, boolean reEmbed) throws IOException {
        ModelServices models = new ModelServices(settings);
        own(folder.lock());
        ServerSocketChannel socket = own(listen());
        Logs.start(folder.logs(), settings.get(Keys.LOG_JSON));
        String key = settings.find(Keys.API_KEY).orElseGet(folder::generateKeyOnce);
        boolean exposed = !socket.socket().getInetAddress().isLoopbackAddress() || settings.isSet(Keys.ALLOWED_HOSTS);
        if (exposed && key.length() < SHORTEST_PUBLIC_KEY) {
            throw new StartupException("On a server that other machines can reach, " + Keys.API_KEY.key()
                    + " must have " + SHORTEST_PUBLIC_KEY
                    + " characters or more. Choose a longer one, or unset it to have one generated.");
        }
        DataFolder.Running running =
                new DataFolder.Running(ProcessHandle.current().pid(), url(socket), key);
        folder.announce(running);
        own(folder::withdraw);

        // The model loads while the broker starts.
        CompletableFuture<Embedder> model = CompletableFuture.supplyAsync(
                () -> models.embedder().orElseGet(() -> BuiltInEmbedder.load(folder.cache())));
        Kafka kafka = connect();
        Store store = own(LuceneStore.open(folder.store()));
        Embedder embedder = own(model.join());
        InstantSource clock = InstantSource.system();
        Security security = own(new Security(kafka, settings, key, folder.nodeId(), clock));

        Map<String, Service> roles = new LinkedHashMap<>();
        roles.put("ledger", own(LedgerService.start(kafka, settings, folder.ledger(), folder.nodeId())));
        JobRunner runner = own(
                JobRunner.start(kafka, settings, workerJars, folder.scratch(), folder.nodeId(), BuiltInTokens.load()));
        roles.put("runner", runner);
        roles.put(
                "extractor",
                own(new ExtractionRunner(
                        kafka,
                        settings,
                        models.llm().map(llm -> new MeteredLlm(llm, security.budget(), false)),
                        folder.nodeId())));
        Service indexer = own(Indexer.start(kafka, settings, store, embedder, reEmbed));
        roles.put("indexer", indexer);
        own(new Janitor(kafka, settings, Blobs.GRACE));

        HealthRoutes health = new HealthRoutes(
                roles,
                models::health,
                () -> store.backlog().stream().anyMatch(backlog -> backlog.files() > 0),
                () -> Map.of("confinement", runner.confinement(), "backlog", store.backlog()));
        List<Route> routes = new ArrayList<>(health.routes());
        routes.addAll(DocsRoutes.routes());
        routes.addAll(new MetricsRoutes(settings, roles, Optional.of(store), security.budget(), folder.root(), clock)
                .routes());
        routes.addAll(security.routes());
        routes.addAll(own(new IngestApi(
                        kafka, settings, store, security, folder.root().toFile()::getUsableSpace, clock))
                .routes());
        QueryApi.routes(settings, store, embedder, models, security, clock)
                .forEach(route -> routes.add(route.after(() -> requireCaughtUp(indexer))));
        own(new Gateway(settings, socket, security.guards(), routes));
        // Closed first, so that no other part waits for a call.
        own(models);

        health.awaitReady();
        return running;
    }

    @Override
    public void close() {
        for (AutoCloseable part; (part = parts.pollLast()) != null; ) {
            try {
                part.close();
            } catch (Exception e) {
                LOG.warn("Could not close {}", part.getClass().getSimpleName(), e);
            }
        }
    }

    private Kafka connect() throws IOException {
        Map<String, String> client = new HashMap<>(settings.kafkaClient());
        Optional<String> cluster = settings.find(Keys.KAFKA_BOOTSTRAP);
        if (cluster.isPresent()) {
            client.put("bootstrap.servers", cluster.get());
        } else {
            client.putAll(own(EmbeddedBroker.start(folder.kafka(), settings)).clientProperties());
        }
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

    /// A store that is behind the log could show a document that has since been deleted.
    private static void requireCaughtUp(Service indexer) {
        if (!indexer.ready()) {
            throw new SluiceException(
                    ErrorCode.UNAVAILABLE, "The index is catching up with the log. Try again in a moment.");
        }
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.add(part);
        return part;
    }
}
