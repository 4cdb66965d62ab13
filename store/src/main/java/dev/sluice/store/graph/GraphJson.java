package dev.sluice.store.graph;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/// Entities and relations as LightRAG's clients read them. Where its reference and its server name a value
/// differently, both names are here.
public final class GraphJson {
    /// LightRAG joins the values of one property with this.
    private static final String SEPARATOR = "<SEP>";

    private GraphJson() {}

    public static Map<String, Object> of(Entity entity) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("entity_name", entity.name());
        json.put("entity_id", entity.name());
        json.put("entity_type", entity.type());
        json.put("description", entity.description());
        json.put("mentions", entity.mentions());
        return complete(json, entity.sources(), entity.properties());
    }

    public static Map<String, Object> of(Relation relation) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("source", relation.source());
        json.put("target", relation.target());
        json.put("src_id", relation.source());
        json.put("tgt_id", relation.target());
        json.put("description", relation.description());
        json.put("keywords", relation.keywords());
        json.put("weight", relation.weight());
        return complete(json, relation.sources(), relation.properties());
    }

    private static Map<String, Object> complete(
            Map<String, Object> json, List<Source> sources, Map<String, Object> properties) {
        json.put("source_id", joined(sources, Source::chunkId));
        json.put("file_path", joined(sources, Source::path));
        sources.stream()
                .map(Source::createdAt)
                .min(Comparator.naturalOrder())
                .ifPresent(first -> json.put("created_at", first.getEpochSecond()));
        properties.forEach((key, value) -> json.merge(key, value, (own, given) -> "".equals(own) ? given : own));
        return json;
    }

    private static String joined(List<Source> sources, Function<Source, String> part) {
        return sources.stream().map(part).distinct().collect(Collectors.joining(SEPARATOR));
    }
}
