package dev.sluice.store.graph;

import dev.sluice.core.Ids;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Passage;
import java.time.Instant;

/// A chunk that an entity or a relation was found in.
public record Source(String chunkId, String path, Instant createdAt) {
    static Source of(Passage passage) {
        CatalogEntry.Document document = passage.document();
        return new Source(
                Ids.chunk(document.id(), passage.chunk().ordinal()),
                document.shown().label().path(),
                document.createdAt());
    }
}
