package dev.sluice.store.opensearch;

import dev.sluice.core.Json;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Requests to one index, by its name or an alias. An answer that lacks any shard's part is a failure. Thread-safe.
record Index(Connection connection, String name) {
    static final Duration READ_TIME = Duration.ofSeconds(20);
    static final Duration WRITE_TIME = Duration.ofSeconds(90);

    /// The most rows or buckets that one request asks for.
    static final int PAGE = 10_000;

    /// Replicas refresh a moment apart, so records are read from the primary: what one read shows, the next shows too.
    static final String PRIMARY = "preference=_primary_first";

    JsonNode read(String path, Object body) {
        return send("POST", path, body, READ_TIME);
    }

    JsonNode send(String method, String path, @Nullable Object body, Duration patience) {
        String json = body == null ? "" : Json.MAPPER.writeValueAsString(body);
        return whole(connection.send(method, "/" + name + path, json, patience));
    }

    /// A search of chunks or vectors, which any copy can answer.
    JsonNode search(Map<String, ?> request) {
        return read("/_search", request);
    }

    JsonNode searchRecords(Map<String, ?> request) {
        return read("/_search?" + PRIMARY, request);
    }

    /// The answers to several searches, in one round trip.
    List<JsonNode> searchAll(List<Map<String, Object>> requests, Map<String, ?> options) {
        if (requests.isEmpty()) {
            return List.of();
        }
        String header = Json.MAPPER.writeValueAsString(options);
        String lines = requests.stream()
                .map(request -> header + "\n" + Json.MAPPER.writeValueAsString(request) + "\n")
                .collect(Collectors.joining());
        return connection
                .send("POST", "/" + name + "/_msearch", lines, READ_TIME)
                .path("responses")
                .valueStream()
                .map(Index::whole)
                .toList();
    }

    /// The sources of those of these rows that there are, by id, as of the last refresh.
    Map<String, JsonNode> get(Collection<String> ids) {
        Map<String, JsonNode> sources = new HashMap<>();
        found(ids, "realtime=false&" + PRIMARY)
                .forEach(row -> sources.put(row.path("_id").asString(), row.path("_source")));
        return sources;
    }

    /// Those of these rows that there are, with their sequence numbers.
    List<JsonNode> found(Collection<String> ids, String parameters) {
        return ids.isEmpty()
                ? List.of()
                : read("/_mget?" + parameters, Map.of("ids", ids))
                        .path("docs")
                        .valueStream()
                        .map(Index::whole)
                        .filter(row -> row.path("found").asBoolean())
                        .toList();
    }

    void refresh() {
        send("POST", "/_refresh", null, WRITE_TIME);
    }

    static Stream<JsonNode> hits(JsonNode answer) {
        return answer.path("hits").path("hits").valueStream();
    }

    static long total(JsonNode answer) {
        return answer.path("hits").path("total").path("value").asLong();
    }

    static JsonNode whole(JsonNode answer) {
        if (answer.has("error")) {
            throw new Refusal(answer.path("status").asInt(503), answer.path("error")).failure();
        }
        JsonNode shards = answer.path("_shards");
        // Of a search, every shard must answer. A refresh counts replicas too, which may have no node.
        if (shards.path("failed").asInt(0) > 0
                || (answer.has("hits") && !shards.path("successful").equals(shards.path("total")))
                || answer.path("timed_out").asBoolean(false)
                || !answer.path("failures").isEmpty()) {
            throw new Refusal(503, shards.path("failures").path(0).path("reason")).failure();
        }
        return answer;
    }
}
