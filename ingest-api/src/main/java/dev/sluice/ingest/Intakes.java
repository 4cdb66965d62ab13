package dev.sluice.ingest;

import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.TrackIds;

/// Opens an [Intake] for each upload request that there is room for.
final class Intakes {
    private final Blobs blobs;
    private final CommandLog commands;
    private final TrackIds trackIds;
    private final Backpressure backpressure;
    private final Quotas quotas;
    private final int maxItems;

    Intakes(
            Blobs blobs,
            CommandLog commands,
            TrackIds trackIds,
            Backpressure backpressure,
            Quotas quotas,
            int maxItems) {
        this.blobs = blobs;
        this.commands = commands;
        this.trackIds = trackIds;
        this.backpressure = backpressure;
        this.quotas = quotas;
        this.maxItems = maxItems;
    }

    Intake open(Exchange exchange) {
        checkRoom(exchange.declaredLength());
        return new Intake(
                blobs, commands, backpressure, quotas, exchange.caller(), trackIds.issue(exchange.scope()), maxItems);
    }

    void checkRoom(long bytes) {
        backpressure.check(bytes);
    }
}
