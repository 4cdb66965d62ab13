package dev.sluice.ingest;

import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.CatalogEntry.Receipt;
import dev.sluice.core.records.Command;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.TrackIds;
import dev.sluice.store.GraphIndex;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Deletes, retries and rebuilds.
final class RepairRoutes {
    private static final int MAX_ID = 128;

    private record Several(@Nullable List<@Nullable String> docIds) {}

    private final CommandLog commands;
    private final Receipts receipts;
    private final GraphIndex graph;
    private final TrackIds trackIds;
    private final int maxItems;

    RepairRoutes(CommandLog commands, Receipts receipts, GraphIndex graph, TrackIds trackIds, int maxItems) {
        this.commands = commands;
        this.receipts = receipts;
        this.graph = graph;
        this.trackIds = trackIds;
        this.maxItems = maxItems;
    }

    List<Route> routes() {
        return List.of(
                Route.post("/documents/reprocess_failed", Route.Access.BATCH, this::retry),
                Route.post("/documents/rebuild-index", Route.Access.ADMIN, this::rebuild),
                Route.post("/admin/drop", Route.Access.ADMIN, this::clear),
                Route.delete("/documents", Route.Access.ADMIN, this::clear),
                Route.delete("/documents/delete_document", Route.Access.WRITE, this::deleteSeveral),
                Route.delete("/documents/{doc_id}", Route.Access.WRITE, this::deleteDocument),
                Route.delete("/uploads/{track_id}", Route.Access.WRITE, this::deleteUpload));
    }

    /// 200 with what was deleted, or 202 if reads may still show some of it.
    private static void answer(Exchange exchange, Optional<Receipt> receipt, Map<String, Object> subject) {
        Map<String, Object> details = new TreeMap<>(subject);
        receipt.ifPresent(
                done -> details.putAll(Map.of("documents_deleted", done.documents(), "chunks_deleted", done.chunks())));
        exchange.respond(
                receipt.isPresent() ? 200 : 202,
                Map.of(
                        "status", receipt.isPresent() ? "success" : "deletion_started",
                        "message",
                                receipt.isPresent() ? "Deleted" : "The delete is safe, and is still being carried out",
                        "details", details));
    }

    private void retry(Exchange exchange) {
        String trackId = trackIds.issue(exchange.scope());
        Sends.await(commands.append(
                new Command.Retry(exchange.scope(), exchange.caller().author(), trackId)));
        exchange.respond(Map.of(
                "status",
                "reprocessing_started",
                "message",
                "Documents that failed or have warnings are being read again",
                "track_id",
                trackId));
    }

    private void rebuild(Exchange exchange) {
        receipts.send(exchange.scope(), Command.Whole.Action.REBUILD);
        exchange.respond(Map.of(
                "status",
                "success",
                "message",
                "Each document is being indexed again from its stored chunks, and answers meanwhile"));
    }

    private void clear(Exchange exchange) {
        answer(exchange, receipts.clear(exchange.scope()), Map.of());
    }

    private void deleteDocument(Exchange exchange) {
        String id = exchange.pathParam("doc_id");
        GraphIndex.Footprint affected = graph.footprint(exchange.view(), id);
        Optional<Receipt> receipt =
                receipts.deleteDocuments(exchange.caller(), List.of(id)).map(List::getFirst);
        if (receipt.isPresent() && !receipt.get().found()) {
            throw Refusals.noDocument();
        }
        answer(
                exchange,
                receipt,
                Map.of(
                        "doc_id",
                        id,
                        "entities_affected",
                        affected.entities(),
                        "relations_affected",
                        affected.relations()));
    }

    /// LightRAG's own form, in which an unknown id is no error.
    private void deleteSeveral(Exchange exchange) throws IOException {
        List<@Nullable String> sent = exchange.json(Several.class).docIds();
        List<String> ids = sent == null
                ? List.of()
                : sent.stream().filter(Objects::nonNull).toList();
        if (ids.isEmpty() || ids.size() > maxItems || ids.stream().anyMatch(id -> id.length() > MAX_ID)) {
            throw Refusals.invalid("`doc_ids` must list 1 to " + maxItems + " ids of documents.");
        }
        String message = receipts.deleteDocuments(exchange.caller(), ids)
                .map(done ->
                        done.stream().filter(Receipt::found).count() + " of " + ids.size() + " were found and deleted")
                .orElse("The deletes are safe, and are still being carried out");
        exchange.respond(Map.of("status", "deletion_started", "message", message, "doc_id", String.join(", ", ids)));
    }

    private void deleteUpload(Exchange exchange) {
        String id = exchange.pathParam("track_id");
        Optional<Receipt> receipt = receipts.deleteUpload(exchange.caller(), id);
        if (receipt.isPresent() && !receipt.get().found()) {
            throw Refusals.noTrack();
        }
        answer(exchange, receipt, Map.of("track_id", id));
    }
}
