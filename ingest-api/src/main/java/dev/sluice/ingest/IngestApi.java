package dev.sluice.ingest;

import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.Security;
import dev.sluice.ingest.graph.EntityRoutes;
import dev.sluice.ingest.graph.RelationRoutes;
import dev.sluice.store.Store;
import dev.sluice.store.graph.Graphs;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.producer.ProducerConfig;
import tools.jackson.databind.JsonNode;

/// The routes of the ingest role, with the producers that they share.
public final class IngestApi implements AutoCloseable {
    private final Blobs blobs;
    private final CommandLog commands;
    private final TextRoutes texts;
    private final Inbox inbox;
    private final List<Route> routes = new ArrayList<>();

    /// @param freeDisk the bytes left on the disk that uploads go to, as far as this node knows
    public IngestApi(
            Kafka kafka,
            Settings settings,
            Store store,
            Security security,
            LongSupplier freeDisk,
            InstantSource clock) {
        Map<String, Object> sending = new HashMap<>(Kafka.IMPATIENT);
        // Uploads that come together then share the broker's flushes.
        sending.put(ProducerConfig.LINGER_MS_CONFIG, 3);
        this.blobs = new Blobs(kafka, "ingest-blobs", sending);
        this.commands = new CommandLog(kafka, "ingest", sending);
        int maxItems = settings.get(Keys.BATCH_ITEMS);
        Holdings holdings = new Holdings(store);
        Quotas quotas = new Quotas(security.registry(), holdings);
        Backpressure backpressure = new Backpressure(holdings, settings, freeDisk);
        Intakes intakes = new Intakes(blobs, commands, security.trackIds(), backpressure, quotas, maxItems);
        this.inbox = new Inbox(
                kafka,
                new InboxFormat(security.registry(), settings.get(Keys.UPLOAD_SIZE)),
                () -> new InboxBatch(blobs, security.trackIds()),
                new InboxPace(holdings, settings.get(Keys.BACKLOG_SIZE)),
                backpressure,
                quotas,
                commands);
        Receipts receipts = new Receipts(commands, store);
        Graphs graphs = new Graphs(store);
        this.texts = new TextRoutes(intakes, store);
        routes.addAll(texts.routes());
        routes.addAll(new FileRoutes(intakes, settings.get(Keys.BODY_SIZE)).routes());
        routes.addAll(new ScanRoutes(intakes, settings).routes());
        routes.addAll(new ImportRoutes(blobs, commands, store, security.trackIds(), backpressure, quotas).routes());
        routes.addAll(new EntityRoutes(commands, graphs).routes());
        routes.addAll(new RelationRoutes(commands, graphs).routes());
        routes.addAll(new RepairRoutes(commands, receipts, store, security.trackIds(), maxItems).routes());
        routes.addAll(new TenantRoutes(security.registry(), receipts, quotas, store, clock).routes());
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    /// For another door: takes the fields of `POST /documents/text`, and gives what to answer.
    public Object addText(Exchange exchange, JsonNode fields) throws IOException {
        return texts.addAndAwait(exchange, fields);
    }

    /// Takes this node's share of the inbox, until the loop is closed.
    public Loop readInbox(String nodeId) {
        return Loop.start("inbox", loop -> inbox.follow(nodeId, loop));
    }

    @Override
    public void close() {
        blobs.close();
        commands.close();
    }
}
