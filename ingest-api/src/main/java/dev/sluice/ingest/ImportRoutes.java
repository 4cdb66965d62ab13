package dev.sluice.ingest;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.records.Volume;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.TrackIds;
import dev.sluice.ingest.imports.Delivery;
import dev.sluice.ingest.imports.Staging;
import dev.sluice.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/// Takes a file that `GET /admin/export` gave. Like any upload, it answers once the broker has all of it.
final class ImportRoutes {
    private final Blobs blobs;
    private final CommandLog commands;
    private final Store store;
    private final TrackIds trackIds;
    private final Backpressure backpressure;
    private final Quotas quotas;

    ImportRoutes(
            Blobs blobs,
            CommandLog commands,
            Store store,
            TrackIds trackIds,
            Backpressure backpressure,
            Quotas quotas) {
        this.blobs = blobs;
        this.commands = commands;
        this.store = store;
        this.trackIds = trackIds;
        this.backpressure = backpressure;
        this.quotas = quotas;
    }

    List<Route> routes() {
        return List.of(Route.post("/admin/import", Route.Access.IMPORT, this::take));
    }

    private void take(Exchange exchange) throws IOException {
        Scope scope = exchange.scope();
        backpressure.checkDisk(2 * exchange.declaredLength());
        long begun = System.nanoTime();
        InputStream body = exchange.unlimitedBody();
        try (Staging staging = new Staging(scope, blobs, backpressure::checkDisk)) {
            try {
                staging.read(body);
            } catch (SluiceException refusal) {
                // A client that is cut off while it writes never reads why.
                if (refusal.code() != ErrorCode.REQUEST_TIMEOUT) {
                    body.transferTo(OutputStream.nullOutputStream());
                }
                throw refusal;
            }
            Volume allowance = quotas.allow(scope, () -> growth(staging));
            String trackId = trackIds.issue(scope);
            staging.deliver(new Delivery(
                    commands, store, exchange.caller(), trackId, allowance, () -> backpressure.checkTime(begun)));
            exchange.about("track_id", trackId);
            exchange.respond(
                    202,
                    Map.of(
                            "status",
                            "accepted",
                            "message",
                            "The export is whole, and is being indexed",
                            "track_id",
                            trackId));
        }
    }

    private Volume growth(Staging staging) {
        AtomicReference<Volume> growth = new AtomicReference<>(Volume.NONE);
        staging.forEachDocument(document -> growth.accumulateAndGet(
                quotas.growth(document.scope(), document.id(), document.latest().size()), Volume::plus));
        return requireNonNull(growth.get());
    }
}
