package dev.sluice.store.opensearch;

import dev.sluice.store.ChunkKey;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/// Asks for, and reads, the doc values of hits. They cost far less than a row's source.
final class Columns {
    private Columns() {}

    /// A request for so many hits with their chunks' keys, and these further fields.
    static Map<String, Object> of(int size, String... fields) {
        List<String> all = new ArrayList<>(List.of(Rows.EDITION, Rows.ORDINAL));
        all.addAll(List.of(fields));
        return new HashMap<>(Map.of("size", size, "stored_fields", "_none_", "docvalue_fields", all));
    }

    static Map<String, Object> search(Object query, int size, String... fields) {
        Map<String, Object> request = of(size, fields);
        request.putAll(Map.of("query", query, "track_total_hits", false));
        return request;
    }

    static ChunkKey key(JsonNode hit) {
        return new ChunkKey(
                value(hit, Rows.EDITION).asString(), value(hit, Rows.ORDINAL).asInt());
    }

    static JsonNode value(JsonNode hit, String field) {
        return hit.path("fields").path(field).path(0);
    }

    static Optional<byte[]> bytes(JsonNode hit, String field) {
        return value(hit, field).stringValueOpt().map(Base64.getDecoder()::decode);
    }
}
