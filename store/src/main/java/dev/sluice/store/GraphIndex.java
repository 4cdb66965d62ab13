package dev.sluice.store;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import java.util.function.Function;

/// What a store keeps of the knowledge graph: chunks' mentions, and users' edits. Thread-safe.
public interface GraphIndex {
    /// How many different entities and relations some chunks mention.
    record Footprint(int entities, int relations) {}

    /// Reads the mentions of the live chunks that the view and the filter allow.
    <T> T mentions(View view, Filter filter, Function<MentionIndex, T> reading);

    /// The edits that are newer than a version, oldest first. The page's total counts older ones too.
    Page<CatalogEntry.Edit> edits(Scope scope, long after);

    /// That of a document, or of all the entries of an archive.
    Footprint footprint(View view, String documentId);
}
