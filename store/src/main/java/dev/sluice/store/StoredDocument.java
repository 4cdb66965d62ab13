package dev.sluice.store;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.records.CatalogEntry;
import java.util.Optional;

/// A document whose live version, if it has one, is searchable in this store.
///
/// @param embedded whether every chunk of the live version has its vector here
public record StoredDocument(CatalogEntry.Document document, boolean embedded) {
    public Status status() {
        return stage().status();
    }

    public Stage stage() {
        return switch (document.state()) {
            case QUEUED -> Stage.QUEUED;
            case PARSING -> Stage.PARSING;
            case PARSED ->
                !embedded ? Stage.EMBEDDING : document.awaitsExtraction() ? Stage.EXTRACTING : Stage.PROCESSED;
            case FAILED -> Stage.FAILED;
        };
    }

    /// Why it failed, if it is at that stage.
    public Optional<ErrorCode> failure() {
        return Optional.ofNullable(document.error())
                .filter(_ -> stage() == Stage.FAILED)
                .map(Problem::code);
    }
}
