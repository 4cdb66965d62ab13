package dev.sluice.store;

/// All that a store does. One contract test holds every implementation to it.
public interface Store extends Catalog, Search, GraphIndex, AutoCloseable {
    Projection projection();

    Vectors vectors();

    /// Drops what has not been committed.
    @Override
    void close();
}
