package dev.sluice.store.layout;

import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Projection;
import dev.sluice.store.StoredDocument;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A document's record, as a store holds it.
///
/// @param edition see [dev.sluice.store.Edition#id]; null if it has no chunks
public record Held(CatalogEntry.Document document, @Nullable String edition, boolean embedded) {
    /// What takes a record's place when no chunks come with the new one. See [Projection#put].
    public static Held after(Optional<Held> before, CatalogEntry.Document document) {
        if (document.live() == null) {
            return new Held(document, null, false);
        }
        return before.filter(held -> Projection.sameChunks(held.document.live(), document.live()))
                .map(held -> new Held(document, held.edition, held.embedded))
                .orElseThrow(() ->
                        new IllegalArgumentException("The chunks of " + document.key() + " have not been loaded"));
    }

    public StoredDocument stored() {
        return new StoredDocument(document, embedded);
    }

    public boolean isIn(View view) {
        List<String> groups = document.shown().label().groups();
        return document.scope().equals(view.scope())
                && (view.groups() == null || groups.isEmpty() || !Collections.disjoint(groups, view.groups()));
    }
}
