package dev.sluice.store;

import dev.sluice.core.Scope;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Label;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Records for tests.
public final class Samples {
    public static final Label PLAIN = new Label("a.txt", null, Map.of(), List.of());

    private Samples() {}

    public static CatalogEntry.Document parsed(Scope scope, String id, long version, Label label, int chunks) {
        CatalogEntry.Revision revision = new CatalogEntry.Revision(version, "track-" + version, label, 1, "");
        BlobRef blob = new BlobRef(BlobRef.Kind.CHUNKS, 0, id + "@" + version, List.of(), 1, "");
        Content content = new Content(blob, chunks, 1, "text/plain");
        Instant time = Instant.ofEpochSecond(version);
        CatalogEntry.Live live = new CatalogEntry.Live(revision, content, List.of());
        return new CatalogEntry.Document(
                scope, id, "upload-" + id, time, time, revision, CatalogEntry.State.PARSED, null, live, false);
    }

    public static CatalogEntry.Document in(
            CatalogEntry.State state, CatalogEntry.Live live, CatalogEntry.Document document) {
        return new CatalogEntry.Document(
                document.scope(),
                document.id(),
                document.uploadId(),
                document.createdAt(),
                document.updatedAt(),
                document.latest(),
                state,
                null,
                live,
                false);
    }

    /// Writes a whole version, and leaves the refresh to the caller.
    public static void load(Store store, CatalogEntry.Document document, String... texts) {
        Projection.Load load = store.projection().load(document);
        load.add(chunks(0, List.of(texts)));
        load.publish(document);
    }

    public static List<Chunk> chunks(int first, List<String> texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> new Chunk(first + i, texts.get(i), "", null, null, null))
                .toList();
    }
}
