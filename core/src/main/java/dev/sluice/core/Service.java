package dev.sluice.core;

/// A part of the server that runs by itself from its start until it is closed.
public interface Service extends AutoCloseable {
    /// Whether it is doing its job now.
    boolean ready();

    /// Stops it. Work in hand may be left for the next start.
    @Override
    void close();
}
