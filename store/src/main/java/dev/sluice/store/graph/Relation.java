package dev.sluice.store.graph;

import java.util.List;
import java.util.Map;

/// An edge of the graph, which has no direction.
///
/// @param keywords separated by commas
/// @param weight how many chunks state it, unless a user has set another
/// @param sources some of those chunks
/// @param properties further ones that users gave it
public record Relation(
        String source,
        String target,
        String keywords,
        String description,
        double weight,
        List<Source> sources,
        Map<String, Object> properties) {}
