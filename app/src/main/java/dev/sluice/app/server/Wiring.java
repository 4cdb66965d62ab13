package dev.sluice.app.server;

import dev.sluice.app.DataFolder;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Loop;
import dev.sluice.core.Service;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.settings.Settings;
import dev.sluice.events.stream.EventRoutes;
import dev.sluice.events.webhook.Receiver;
import dev.sluice.events.webhook.Webhooks;
import dev.sluice.gateway.Gateway;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.Security;
import dev.sluice.indexer.Indexer;
import dev.sluice.indexer.ModelChange;
import dev.sluice.indexer.StoreOrigin;
import dev.sluice.ingest.IngestApi;
import dev.sluice.models.BuiltInTokens;
import dev.sluice.models.Embedder;
import dev.sluice.models.Llm;
import dev.sluice.models.remote.ModelServices;
import dev.sluice.processor.extraction.ExtractionRunner;
import dev.sluice.processor.ledger.Janitor;
import dev.sluice.processor.ledger.LedgerService;
import dev.sluice.processor.runner.JobRunner;
import dev.sluice.query.desk.MeteredLlm;
import dev.sluice.query.export.ExportRoutes;
import dev.sluice.store.Store;
import dev.sluice.store.Stores;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// Starts the parts of each role, and gathers their routes and what says whether they are ready.
final class Wiring {
    private final Parts parts;
    private final Settings settings;
    private final DataFolder folder;
    private final Kafka kafka;
    private final ModelServices models;
    private final InstantSource clock = InstantSource.system();
    private final Security security;

    private final Map<String, Service> services = new LinkedHashMap<>();
    private final Map<String, Supplier<Object>> details = new LinkedHashMap<>();
    private final List<Route> routes = new ArrayList<>();
    private Optional<Store> catalog = Optional.empty();
    private BooleanSupplier reads = () -> true;

    Wiring(Parts parts, Settings settings, DataFolder folder, Kafka kafka, ModelServices models, String key) {
        this.parts = parts;
        this.settings = settings;
        this.folder = folder;
        this.kafka = kafka;
        this.models = models;
        this.security = parts.own(new Security(kafka, settings, key, folder.nodeId(), clock));
    }

    void startProcessing(Path workerJars, Optional<Receiver> receiver) {
        start("ledger", LedgerService.start(kafka, settings, folder.ledger(), folder.nodeId()));
        JobRunner runner = start(
                "runner",
                JobRunner.start(kafka, settings, workerJars, folder.scratch(), folder.nodeId(), BuiltInTokens.load()));
        details.put("confinement", runner::confinement);
        Optional<Llm> llm = models.llm().map(unmetered -> new MeteredLlm(unmetered, security.budget(), false));
        start("extractor", new ExtractionRunner(kafka, settings, llm, folder.nodeId()));
        parts.own(new Janitor(kafka, Erasure.of(settings)));
        receiver.ifPresent(
                to -> parts.own(Loop.start("webhook", new Webhooks(kafka, settings, to, folder.nodeId())::run)));
    }

    /// Starts those of the roles that use the store.
    ///
    /// @param embedder is asked only by the roles that embed
    void startOnStore(Set<Role> roles, Supplier<Embedder> embedder, boolean reEmbed) throws IOException {
        Store store = parts.own(Stores.open(settings, folder.store()));
        StoreOrigin.check(kafka, store);
        details.put("backlog", this::backlog);
        catalog = Optional.of(store);

        if (roles.contains(Role.INDEX)) {
            start("indexer", Indexer.start(kafka, settings, store, embedder.get(), reEmbed, folder.nodeId()));
        } else if (roles.contains(Role.QUERY)) {
            ModelChange.check(store, embedder.get());
        }
        if (!roles.contains(Role.INGEST) && !roles.contains(Role.QUERY)) {
            return;
        }
        BooleanSupplier caughtUp = store::isBuilt;
        // A query node writes too, for MCP's add_text.
        IngestApi ingest = parts.own(
                new IngestApi(kafka, settings, store, security, folder.root().toFile()::getUsableSpace, clock));
        if (roles.contains(Role.INGEST)) {
            routes.addAll(ingest.routes());
            parts.own(ingest.readInbox(folder.nodeId()));
        }
        serve(QueryApi.documents(settings, store, models, security, clock), caughtUp);
        routes.addAll(
                parts.own(new EventRoutes(kafka, settings, security.registry())).routes());
        serve(new ExportRoutes(kafka, store, clock).routes(), caughtUp);
        if (roles.contains(Role.QUERY)) {
            reads = () -> unlessStoreIsDown(store::isBuilt, false);
            serve(
                    QueryApi.questions(settings, store, embedder.get(), models, security, ingest::addText, clock),
                    caughtUp);
        }
    }

    void serve(Route route) {
        routes.add(route);
    }

    /// Opens the port to callers, and returns when every role is ready.
    void open(ServerSocketChannel socket) {
        HealthRoutes health = new HealthRoutes(
                services,
                reads,
                models::health,
                () -> backlog().stream().anyMatch(backlog -> backlog.files() > 0),
                details);
        List<Route> all = new ArrayList<>(health.routes());
        all.addAll(DocsRoutes.routes());
        all.addAll(WebRoutes.routes());
        all.addAll(new MetricsRoutes(settings, services, catalog, security.budget(), folder.root(), clock).routes());
        all.addAll(security.routes());
        all.addAll(routes);
        parts.own(new Gateway(settings, socket, security.guards(), all));
        // Closed first, so that no other part waits for a call.
        parts.own(models);
        health.awaitReady();
    }

    private List<CatalogEntry.Backlog> backlog() {
        return catalog.map(store -> unlessStoreIsDown(store::backlog, List.<CatalogEntry.Backlog>of()))
                .orElse(List.of());
    }

    /// Health is asked for most while the store is down, and a node that takes uploads is healthy then.
    private static <T> T unlessStoreIsDown(Supplier<T> read, T otherwise) {
        try {
            return read.get();
        } catch (SluiceException down) {
            return otherwise;
        }
    }

    private <T extends Service> T start(String name, T service) {
        services.put(name, parts.own(service));
        return service;
    }

    /// A store that is behind the log could show a document that has since been deleted.
    private void serve(List<Route> reads, BooleanSupplier caughtUp) {
        reads.forEach(route -> routes.add(route.after(() -> {
            if (!caughtUp.getAsBoolean()) {
                throw new SluiceException(
                        ErrorCode.UNAVAILABLE, "The index is catching up with the log. Try again in a moment.");
            }
        })));
    }
}
