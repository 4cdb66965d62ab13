package dev.sluice.store;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.records.CatalogEntry;

/// A document's live version as this store holds it.
///
/// @param id new each time that chunks are loaded, so nothing meant for one version can reach another
public record Edition(String id, CatalogEntry.Document document) {
    public CatalogEntry.Live live() {
        return requireNonNull(document.live());
    }
}
