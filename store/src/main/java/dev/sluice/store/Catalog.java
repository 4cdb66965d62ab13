package dev.sluice.store;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Volume;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/// Reads of documents and uploads. Thread-safe.
public interface Catalog {
    Optional<StoredDocument> document(View view, String id);

    Page<StoredDocument> documents(View view, DocumentQuery query);

    /// Visits the archives and then the documents, as they stood at one moment and otherwise in no order. Their number
    /// does not show in memory, and the visitors may take their time.
    ///
    /// @param prefix what their external ids begin with; if it is empty, those that have none are visited too
    void visit(View view, String prefix, Consumer<CatalogEntry.Archive> archives, Consumer<StoredDocument> documents);

    /// How many documents have each status. Every status is a key.
    Map<Status, Long> statusCounts(View view);

    Census census(View view);

    /// How many documents of these uploads are older than a version. A delete has taken effect when none is.
    long countOlder(Scope scope, Collection<String> uploadIds, long version);

    /// The chunks of a document's live version, in order.
    Page<Chunk> chunks(View view, String documentId, int offset, int limit);

    Optional<CatalogEntry.Track> track(Scope scope, String trackId);

    /// The tracks that [CatalogEntry.Track#hasRejections], the last updated first.
    List<CatalogEntry.Track> tracksWithRejections(Scope scope, int limit);

    Optional<CatalogEntry.Notices> notices(Scope scope, String trackId, int batch);

    Optional<CatalogEntry.Receipt> receipt(Scope scope, String requestId);

    /// Changes whenever what any read shows may have changed, and never comes back while the process lives.
    long version();

    Volume usage(Scope scope);

    /// One entry for each partition of `commands` that has reported.
    List<CatalogEntry.Backlog> backlog();
}
