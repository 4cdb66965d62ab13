package dev.sluice.store;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Writes. They show in reads after [#refresh] and survive a crash after [#commit]. Each partition of `catalog` has one
/// writer, and but for [#expunge] and [#shown], no two of these methods, or of those of [Vectors], run at once.
public interface Projection {
    /// A version on its way in. Nothing of it shows until it is published.
    interface Load {
        /// Takes the next chunks, in order.
        void add(List<Chunk> chunks);

        /// Puts the record and the chunks in the place of whatever the document had, in one step.
        void publish(CatalogEntry.Document document);

        void abandon();
    }

    /// Whether two versions can share their chunks in a store. Chunks carry their document's label, so that a search
    /// needs no join to obey filters and groups.
    static boolean sameChunks(CatalogEntry.@Nullable Live one, CatalogEntry.@Nullable Live other) {
        return one != null
                && other != null
                && one.content().chunks().id().equals(other.content().chunks().id())
                && one.reloads() == other.reloads()
                && one.revision().label().equals(other.revision().label());
    }

    /// Says that these documents' keys are about to be used, so that a remote store can look them up together.
    default void prefetch(Collection<String> keys) {}

    /// The document of a catalog key as it was last written, refreshed or not.
    Optional<StoredDocument> written(String key);

    /// Replaces the record of the entry's key. A document keeps its chunks if its live version has the [#sameChunks],
    /// and loses them if it has no live version. Any other needs a [#load].
    void put(CatalogEntry entry);

    /// Removes a key's record, and a document's chunks and vectors with it.
    void forget(String key);

    /// Begins to load the document's live version. A document has at most one load at a time, which must be abandoned
    /// before the document is forgotten or loses its chunks.
    Load load(CatalogEntry.Document document);

    /// Notes how far this writer has come, as of the next refresh.
    void advance(Progress progress);

    void refresh();

    /// How far reads show the log, over the partitions of all writers.
    Progress shown();

    void commit(Checkpoint checkpoint);

    /// That of the last commits of all writers, or empty for a new store.
    Optional<Checkpoint> checkpoint();

    /// Becomes the writer of these partitions, as after a restart. What was committed is kept, and what was never
    /// refreshed is dropped. Open loads must not be used again. An earlier writer of them fails at its next
    /// refresh, with no effect.
    void resume(Share share);

    /// Removes everything, in all partitions.
    void clear();

    /// Rewrites the files that hold deleted data, which may take long. After the next refresh and commit, they are
    /// gone.
    void expunge();
}
