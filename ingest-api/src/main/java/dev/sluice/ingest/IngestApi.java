package dev.sluice.ingest;

import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.TrackIds;
import dev.sluice.ingest.graph.EntityRoutes;
import dev.sluice.ingest.graph.RelationRoutes;
import dev.sluice.store.Store;
import dev.sluice.store.graph.Graphs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.producer.ProducerConfig;

/// The routes of the ingest role, with the producers that they share.
public final class IngestApi implements AutoCloseable {
    /// With Kafka down, a caller hears so within ten seconds.
    private static final Map<String, Object> IMPATIENT = Map.of(
            ProducerConfig.MAX_BLOCK_MS_CONFIG, 8_000,
            ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 8_000,
            ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 8_000);

    private final Blobs blobs;
    private final CommandLog commands;
    private final List<Route> routes = new ArrayList<>();

    /// @param freeDisk the bytes left on the disk that uploads go to, as far as this node knows
    public IngestApi(Kafka kafka, Settings settings, Store store, TrackIds trackIds, LongSupplier freeDisk) {
        this.blobs = new Blobs(kafka, "ingest-blobs", IMPATIENT);
        this.commands = new CommandLog(kafka, "ingest", IMPATIENT);
        Backpressure backpressure = new Backpressure(store, settings.get(Keys.BACKLOG_SIZE), freeDisk);
        Function<Exchange, Intake> intakes = exchange -> {
            backpressure.check(exchange.declaredLength());
            return new Intake(
                    blobs,
                    commands,
                    exchange.scope(),
                    trackIds.issue(exchange.scope()),
                    settings.get(Keys.BATCH_ITEMS));
        };
        routes.addAll(new TextRoutes(intakes).routes());
        routes.addAll(new FileRoutes(intakes, settings.get(Keys.BODY_SIZE)).routes());
        Graphs graphs = new Graphs(store);
        routes.addAll(new EntityRoutes(commands, graphs).routes());
        routes.addAll(new RelationRoutes(commands, graphs).routes());
        routes.addAll(new RepairRoutes(commands, store, store, trackIds).routes());
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    @Override
    public void close() {
        blobs.close();
        commands.close();
    }
}
