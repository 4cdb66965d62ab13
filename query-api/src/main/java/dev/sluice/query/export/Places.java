package dev.sluice.query.export;

import dev.sluice.core.Ids;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Label;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds what an entry's id was made from, by making ids until one matches. An import needs that to give the entry the
/// id that the next upload of its archive will.
final class Places {
    /// Far more than any archive has of one name.
    private static final int MOST_NAMESAKES = 10_000_000;

    /// Those of the archives that have no external id, by their ids.
    private final Map<String, String> hashes = new HashMap<>();

    // Only for entries that share their path with others: how far the search has come, and what it found on the way.
    private final Map<String, Integer> tried = new HashMap<>();
    private final Map<String, ExportLine.Place> passed = new HashMap<>();

    void add(CatalogEntry.Archive archive) {
        if (archive.latest().label().externalId() == null) {
            hashes.put(archive.id(), archive.latest().sha256());
        }
    }

    ExportLine.@Nullable Place of(CatalogEntry.Document document) {
        if (document.id().equals(document.uploadId())) {
            return null;
        }
        ExportLine.Place place = candidates(document, 0).get(document.id());
        if (place != null) {
            return place;
        }
        String namesakes = document.uploadId() + document.latest().label().path();
        while (!passed.containsKey(document.id())) {
            int occurrence = tried.merge(namesakes, 1, Integer::sum);
            if (occurrence > MOST_NAMESAKES) {
                throw new IllegalStateException("The id of " + document.key() + " was not made from its path");
            }
            passed.putAll(candidates(document, occurrence));
        }
        return passed.remove(document.id());
    }

    /// By their ids, the places for each slash at which the archive's own name could end.
    private Map<String, ExportLine.Place> candidates(CatalogEntry.Document entry, int occurrence) {
        Label label = entry.latest().label();
        // An archive that has no record still needs a hash that no other has.
        String hash =
                label.externalId() != null ? "" : hashes.getOrDefault(entry.uploadId(), Ids.hash(entry.uploadId()));
        Map<String, ExportLine.Place> candidates = new HashMap<>();
        for (int slash = label.path().indexOf('/');
                slash >= 0;
                slash = label.path().indexOf('/', slash + 1)) {
            String path = label.path().substring(slash + 1);
            candidates.put(
                    Ids.entry(entry.uploadId(), path, occurrence),
                    new ExportLine.Place(label.path().substring(0, slash), hash, path, occurrence));
        }
        return candidates;
    }
}
