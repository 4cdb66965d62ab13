package dev.sluice.store;

/// Names a chunk in one store.
///
/// @param edition see [Edition#id]
public record ChunkKey(String edition, int ordinal) {}
