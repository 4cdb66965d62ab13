package dev.sluice.query.documents;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.store.Catalog;
import dev.sluice.store.Status;
import dev.sluice.store.StoredDocument;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Tells a program that keeps a source in step what became of each file that it uploaded.
public final class InventoryRoutes {
    /// An uploaded file: a document, or an archive with its entries.
    ///
    /// @param documents how many it comes to
    /// @param intact whether none of it failed or was deleted, so that the same bytes would add nothing
    /// @param openTracks the uploads under which some of it is still being processed
    private record Held(
            String id,
            @Nullable String externalId,
            String filePath,
            long size,
            String sha256,
            int documents,
            boolean intact,
            Set<String> openTracks) {

        static Held of(String id, CatalogEntry.Revision latest, int documents, boolean intact, boolean open) {
            Label label = latest.label();
            return new Held(
                    id,
                    label.externalId(),
                    label.path(),
                    latest.size(),
                    latest.sha256(),
                    documents,
                    intact,
                    open ? Set.of(latest.trackId()) : Set.of());
        }

        Held with(Held entries) {
            Set<String> tracks = new TreeSet<>(openTracks);
            tracks.addAll(entries.openTracks);
            return new Held(
                    id,
                    externalId,
                    filePath,
                    size,
                    sha256,
                    documents + entries.documents,
                    intact && entries.intact,
                    tracks);
        }

        /// For entries whose archive the store does not show.
        Held unknown() {
            return new Held(id, externalId, filePath, 0, "", documents, false, openTracks);
        }
    }

    private final Catalog catalog;
    private final Settings settings;

    public InventoryRoutes(Catalog catalog, Settings settings) {
        this.settings = settings;
        this.catalog = catalog;
    }

    public List<Route> routes() {
        return List.of(Route.get("/documents/inventory", Route.Access.READ, this::list));
    }

    private void list(Exchange exchange) {
        Map<String, Held> uploads = new HashMap<>();
        Map<String, Held> entries = new HashMap<>();
        catalog.visit(
                exchange.view(),
                exchange.params().text("external_id_prefix").orElse(""),
                archive -> uploads.put(archive.id(), held(archive)),
                stored -> (stored.document().id().equals(stored.document().uploadId()) ? uploads : entries)
                        .merge(stored.document().uploadId(), held(stored), Held::with));
        entries.forEach(
                (id, all) -> uploads.compute(id, (_, archive) -> archive == null ? all.unknown() : archive.with(all)));
        exchange.respond(Map.of(
                "files",
                uploads.values(),
                "batch_items",
                settings.get(Keys.BATCH_ITEMS),
                "upload_size",
                settings.get(Keys.UPLOAD_SIZE)));
    }

    private static Held held(CatalogEntry.Archive archive) {
        boolean failed = archive.state() == CatalogEntry.State.FAILED;
        boolean open = !failed && archive.state() != CatalogEntry.State.PARSED;
        return Held.of(archive.id(), archive.latest(), 0, !failed && !archive.lacking(), open);
    }

    private static Held held(StoredDocument stored) {
        boolean failed = stored.status() == Status.FAILED;
        boolean open = !failed && stored.status() != Status.PROCESSED;
        return Held.of(stored.document().uploadId(), stored.document().latest(), 1, !failed, open);
    }
}
