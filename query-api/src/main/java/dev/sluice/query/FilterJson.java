package dev.sluice.query;

import dev.sluice.core.Json;
import dev.sluice.gateway.Refusals;
import dev.sluice.store.Filter;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Reads the `filter` of a question.
public final class FilterJson {
    private FilterJson() {}

    /// A condition that is not understood is refused, since ignoring it would widen the search.
    public static Filter read(@Nullable JsonNode json) {
        if (json == null || json.isNull()) {
            return Filter.NONE;
        }
        Refusals.require(
                json.isObject() && Set.of("doc_ids", "path_prefix", "metadata").containsAll(json.propertyNames()),
                "`filter` must be an object with any of `doc_ids`, `path_prefix` and `metadata`.");
        Set<String> ids = null;
        if (json.hasNonNull("doc_ids")) {
            JsonNode list = json.get("doc_ids");
            Refusals.require(
                    list.isArray() && list.valueStream().allMatch(JsonNode::isString),
                    "`filter.doc_ids` must be a list of strings.");
            ids = list.valueStream().map(JsonNode::stringValue).collect(Collectors.toSet());
        }
        String prefix = null;
        if (json.hasNonNull("path_prefix")) {
            prefix = json.get("path_prefix").stringValue(null);
            Refusals.require(
                    prefix != null && prefix.length() <= Filter.MAX_PREFIX_CHARS,
                    "`filter.path_prefix` must be a string of at most " + Filter.MAX_PREFIX_CHARS + " characters.");
        }
        Map<String, Object> metadata = new HashMap<>();
        if (json.hasNonNull("metadata")) {
            JsonNode values = json.get("metadata");
            Refusals.require(
                    values.isObject()
                            && values.size() <= Filter.MAX_METADATA_KEYS
                            && values.valueStream().allMatch(value -> value.isValueNode() && !value.isNull()),
                    "`filter.metadata` must be an object of at most " + Filter.MAX_METADATA_KEYS
                            + " strings, numbers and booleans.");
            values.forEachEntry((key, value) -> metadata.put(key, Json.MAPPER.treeToValue(value, Object.class)));
        }
        return new Filter(ids, prefix, metadata);
    }
}
