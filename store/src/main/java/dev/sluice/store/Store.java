package dev.sluice.store;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.text.Keyword;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// All that a store does. One contract test holds every implementation to it.
public interface Store extends Catalog, Search, GraphIndex, AutoCloseable {
    /// Whether it has caught up with the log. Until then it could show a document that has since been deleted.
    default boolean isBuilt() {
        return projection().shown().caughtUp();
    }

    /// Whether other nodes may read and write it too.
    default boolean isShared() {
        return false;
    }

    /// The side that answers this store's methods of [Search].
    Search search();

    /// The side that answers its methods of [GraphIndex].
    GraphIndex graph();

    Projection projection();

    Vectors vectors();

    @Override
    default Candidates candidates(
            View view, Filter filter, List<Keyword> keywords, float @Nullable [] vector, int limit) {
        return search().candidates(view, filter, keywords, vector, limit);
    }

    @Override
    default List<Candidates.Candidate> measure(
            View view, List<Keyword> keywords, float @Nullable [] vector, List<ChunkKey> keys) {
        return search().measure(view, keywords, vector, keys);
    }

    @Override
    default List<Passage> passages(View view, List<ChunkKey> keys) {
        return search().passages(view, keys);
    }

    @Override
    default <T> T mentions(View view, Filter filter, Function<MentionIndex, T> reading) {
        return graph().mentions(view, filter, reading);
    }

    @Override
    default Page<CatalogEntry.Edit> edits(Scope scope, long after) {
        return graph().edits(scope, after);
    }

    @Override
    default Footprint footprint(View view, String documentId) {
        return graph().footprint(view, documentId);
    }

    /// Drops what has not been committed.
    @Override
    void close();
}
