package dev.sluice.store;

import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.store.lucene.LuceneStore;
import dev.sluice.store.opensearch.OpenSearchStore;
import java.nio.file.Path;

/// Opens the store that the settings choose.
public final class Stores {
    private Stores() {}

    /// Whether nodes with no indexer of their own can read it.
    public static boolean isShared(Settings settings) {
        return settings.isSet(Keys.OPENSEARCH_URL);
    }

    /// @param folder where the embedded store lives
    public static Store open(Settings settings, Path folder) {
        return isShared(settings) ? OpenSearchStore.open(settings) : LuceneStore.open(folder);
    }
}
