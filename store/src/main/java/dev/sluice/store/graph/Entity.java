package dev.sluice.store.graph;

import java.util.List;
import java.util.Map;

/// A node of the graph.
///
/// @param description its parts are on lines of their own
/// @param mentions how many chunks name it
/// @param sources some of those chunks
/// @param properties further ones that users gave it
public record Entity(
        String name,
        String type,
        String description,
        int mentions,
        List<Source> sources,
        Map<String, Object> properties) {}
