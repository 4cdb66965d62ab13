package dev.sluice.query.export;

import dev.sluice.core.Scope;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.export.ExportWriter;
import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.store.Store;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/// Sends a knowledge base as one file.
public final class ExportRoutes {
    private final Kafka kafka;
    private final Store store;
    private final InstantSource clock;

    public ExportRoutes(Kafka kafka, Store store, InstantSource clock) {
        this.kafka = kafka;
        this.store = store;
        this.clock = clock;
    }

    public List<Route> routes() {
        return List.of(Route.get("/admin/export", Route.Access.ADMIN, this::export));
    }

    private void export(Exchange exchange) throws IOException {
        Scope scope = exchange.scope();
        exchange.audit(AuditEntry.Kind.ADMIN, Map.of());
        try (BlobReader blobs = new BlobReader(kafka, "export");
                ExportWriter file = new ExportWriter(
                        exchange.download("application/gzip", scope.kb() + ExportLine.SUFFIX),
                        scope,
                        clock.instant())) {
            try {
                store.edits(scope, -1).items().forEach(edit -> file.write(new ExportLine.Edit(edit.edit())));
                Export export = new Export(file, blobs);
                store.visit(exchange.view(), "", export::add, stored -> export.add(stored.document()));
                export.end();
            } catch (RuntimeException e) {
                exchange.breakOff(e);
                throw e;
            }
        }
    }
}
