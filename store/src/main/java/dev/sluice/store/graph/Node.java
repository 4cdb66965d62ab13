package dev.sluice.store.graph;

/// An entity without its description, which takes reading chunks.
///
/// @param mentions how many chunks name it
public record Node(String key, String name, String type, int mentions) {}
