package dev.sluice.store;

import dev.sluice.core.records.CatalogEntry;
import java.util.List;
import java.util.Optional;

/// Finds and fills the gaps in a store's vectors. What it finds is as of the last refresh. It shares the one writer of
/// [Projection].
public interface Vectors {
    enum Order {
        NEWEST,
        SMALLEST,
        OLDEST
    }

    /// A chunk that lacks its vector.
    ///
    /// @param text what to embed
    /// @param known the vector of the same text in the knowledge base, or in the version that was replaced
    record Gap(int ordinal, String text, Optional<float[]> known) {
        public Gap filledWith(float[] vector) {
            return new Gap(ordinal, text, Optional.of(vector));
        }
    }

    /// The first live versions, over all knowledge bases in this writer's partitions, that have not been marked as
    /// embedded.
    List<Edition> unembedded(Order order, int limit);

    /// The gaps among the chunks from one ordinal up to, and not including, another.
    List<Gap> gaps(Edition edition, int from, int to);

    /// Stores the known vectors of gaps, each of which is filled once. Stores nothing if the edition is no longer live.
    void fill(Edition edition, List<Gap> gaps);

    /// Whether the edition has been neither replaced nor removed, refreshed or not.
    boolean isLive(Edition edition);

    /// Records that no gap is left. Returns the document as it now stands, unless the edition is no longer live.
    Optional<CatalogEntry.Document> markEmbedded(Edition edition);

    /// How many chunks have a vector, over all knowledge bases.
    long vectorCount();

    /// The size of the vectors, or 0 before the first.
    int dimensions();

    /// Makes a search by vector fail while the store is another model's, as another node can make it at any time.
    default void expect(String embedder) {}
}
