package dev.sluice.ingest;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.View;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.CatalogEntry.Receipt;
import dev.sluice.core.records.Command;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.TrackIds;
import dev.sluice.store.Catalog;
import dev.sluice.store.GraphIndex;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// Deletes and retries. A delete goes through the log like any write, so it also finds what no store shows yet.
final class RepairRoutes {
    private record Deleted(String status, String message, Map<String, Object> details) {}

    private record Retrying(String status, String message, String trackId) {}

    private final CommandLog commands;
    private final Catalog catalog;
    private final GraphIndex graph;
    private final TrackIds trackIds;

    RepairRoutes(CommandLog commands, Catalog catalog, GraphIndex graph, TrackIds trackIds) {
        this.graph = graph;
        this.commands = commands;
        this.catalog = catalog;
        this.trackIds = trackIds;
    }

    List<Route> routes() {
        return List.of(
                Route.post("/documents/reprocess_failed", Route.Access.WRITE, this::retry),
                Route.delete("/documents/{doc_id}", Route.Access.WRITE, this::deleteDocument),
                Route.delete("/uploads/{track_id}", Route.Access.WRITE, this::deleteUpload));
    }

    private void retry(Exchange exchange) {
        String trackId = trackIds.issue(exchange.scope());
        Sends.await(commands.append(new Command.Retry(exchange.scope(), trackId)));
        exchange.respond(new Retrying(
                "reprocessing_started", "Documents that failed or have warnings are being read again", trackId));
    }

    private void deleteDocument(Exchange exchange) {
        String id = exchange.pathParam("doc_id");
        String requestId = Ids.random(12);
        View whole = View.whole(exchange.scope());
        GraphIndex.Footprint affected = graph.footprint(exchange.view(), id);
        Optional<Receipt> receipt = carryOut(
                new Command.DeleteDocument(exchange.scope(), requestId, id),
                requestId,
                done -> catalog.document(whole, id)
                        .filter(stored -> stored.document().latest().version() < done.version())
                        .isEmpty());
        answer(
                exchange,
                receipt,
                "doc_id",
                id,
                Map.of("entities_affected", affected.entities(), "relations_affected", affected.relations()),
                Refusals::noDocument);
    }

    private void deleteUpload(Exchange exchange) {
        String id = exchange.pathParam("track_id");
        String requestId = Ids.random(12);
        Optional<Receipt> receipt =
                carryOut(new Command.DeleteUpload(exchange.scope(), requestId, id), requestId, _ -> true);
        answer(exchange, receipt, "track_id", id, Map.of(), Refusals::noTrack);
    }

    /// Gives the receipt once reads no longer show what was deleted, or nothing if that takes too long.
    private Optional<Receipt> carryOut(Command delete, String requestId, Predicate<Receipt> gone) {
        Patience patience = new Patience();
        Scope scope = delete.scope();
        Sends.await(commands.append(delete));
        return patience.await(() -> catalog.receipt(scope, requestId)
                .filter(done -> gone.test(done) && catalog.countOlder(scope, done.uploadIds(), done.version()) == 0));
    }

    private static void answer(
            Exchange exchange,
            Optional<Receipt> receipt,
            String field,
            String id,
            Map<String, Object> more,
            Supplier<SluiceException> unknown) {
        if (receipt.isEmpty()) {
            exchange.respond(
                    202,
                    new Deleted(
                            "deletion_started",
                            "The delete is safe, and is still being carried out",
                            Map.of(field, id)));
            return;
        }
        if (!receipt.get().found()) {
            throw unknown.get();
        }
        Map<String, Object> details = new LinkedHashMap<>();
        details.put(field, id);
        details.put("documents_deleted", receipt.get().documents());
        details.put("chunks_deleted", receipt.get().chunks());
        details.putAll(more);
        exchange.respond(new Deleted("success", "Deleted", details));
    }
}
