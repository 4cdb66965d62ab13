package dev.sluice.store;

import dev.sluice.core.records.CatalogEntry;

/// A document whose live version, if it has one, is searchable in this store.
///
/// @param embedded whether every chunk of the live version has its vector here
public record StoredDocument(CatalogEntry.Document document, boolean embedded) {
    public Status status() {
        return switch (document.state()) {
            case QUEUED -> Status.PENDING;
            case PARSING -> Status.PROCESSING;
            case PARSED -> embedded && !document.awaitsExtraction() ? Status.PROCESSED : Status.PROCESSING;
            case FAILED -> Status.FAILED;
        };
    }
}
