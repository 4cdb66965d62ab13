package dev.sluice.store;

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

    Projection projection();

    Vectors vectors();

    /// Drops what has not been committed.
    @Override
    void close();
}
