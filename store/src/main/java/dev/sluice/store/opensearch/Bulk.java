package dev.sluice.store.opensearch;

import dev.sluice.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Rows on their way to the index. OpenSearch has them on disk when [#send] returns.
final class Bulk {
    private static final int MOST_CHARS = 4 << 20;
    private static final int CONFLICT = 409;

    private final Index index;
    private final StringBuilder lines = new StringBuilder();
    private final List<JsonNode> results = new ArrayList<>();

    /// @param index an alias. Under a plain name, OpenSearch would make a removed index anew, with no mapping.
    Bulk(Index index) {
        this.index = index;
    }

    /// Has no effect on a row that a later step has written.
    void put(String id, long step, Object row) {
        add(Map.of("index", Map.of("_id", id, "version", step, "version_type", "external_gte")), row);
    }

    /// @param before what OpenSearch last said of the row, which must not have changed since; null for a new row
    void swap(String id, @Nullable JsonNode before, Object row) {
        add(
                before == null
                        ? Map.of("create", Map.of("_id", id))
                        : Map.of(
                                "index",
                                Map.of(
                                        "_id", id,
                                        "if_seq_no", before.path("_seq_no"),
                                        "if_primary_term", before.path("_primary_term"))),
                row);
    }

    /// Sends what is left. Returns the result for each row since the last call, in order.
    List<JsonNode> send() {
        flush();
        List<JsonNode> all = List.copyOf(results);
        results.clear();
        return all;
    }

    static boolean isConflict(JsonNode result) {
        return result.path("status").asInt() == CONFLICT;
    }

    private void add(Object action, Object row) {
        lines.append(Json.MAPPER.writeValueAsString(action)).append('\n');
        lines.append(Json.MAPPER.writeValueAsString(row)).append('\n');
        if (lines.length() > MOST_CHARS) {
            flush();
        }
    }

    private void flush() {
        if (lines.isEmpty()) {
            return;
        }
        String path = "/" + index.name() + "/_bulk?require_alias=true"
                + "&filter_path=error,items.*.status,items.*.error,items.*._seq_no,items.*._primary_term";
        JsonNode answer = index.connection().send("POST", path, lines.toString(), Index.WRITE_TIME);
        lines.setLength(0);
        for (JsonNode item : answer.path("items")) {
            JsonNode result = item.iterator().next();
            if (result.has("error") && !isConflict(result)) {
                throw new Refusal(result.path("status").asInt(), result.path("error")).failure();
            }
            results.add(result);
        }
    }
}
