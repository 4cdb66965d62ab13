package dev.sluice.query;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.store.Filter;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// The body of the three query routes, checked as it is read. Fields that only a graph or an LLM would use are ignored.
record QueryRequest(String question, Mode mode, Filter filter, int chunks, Fields fields) {
    private static final int SHORTEST = 3;
    private static final int LONGEST = 65_536;
    private static final int DEFAULT_CHUNKS = 20;
    private static final int MOST_CHUNKS = 1000;

    enum Mode {
        NAIVE,
        LOCAL,
        GLOBAL,
        HYBRID,
        MIX,
        BYPASS
    }

    /// The JSON as it comes.
    record Fields(
            @Nullable String query,
            @Nullable String mode,
            @Nullable JsonNode filter,
            @Nullable Integer topK,
            @Nullable Integer chunkTopK,
            boolean onlyNeedContext,
            @Nullable Boolean includeReferences,
            boolean includeChunkContent,
            @Nullable Boolean stream) {}

    static QueryRequest read(Exchange exchange) throws IOException {
        Fields fields = exchange.json(Fields.class);
        String question = question(fields.query());
        Mode mode = Exchange.choice("mode", requireNonNullElse(fields.mode(), "mix"), Mode.class);
        if (mode == Mode.BYPASS) {
            throw new SluiceException(
                    ErrorCode.LLM_NOT_CONFIGURED,
                    "Mode `bypass` asks an LLM alone, and this server has none. Use `mix` to get an answer from the documents.");
        }
        int chunks = count("chunk_top_k", fields.chunkTopK(), count("top_k", fields.topK(), DEFAULT_CHUNKS));
        return new QueryRequest(question, mode, filter(fields.filter()), chunks, fields);
    }

    boolean wantsReferences() {
        return requireNonNullElse(fields.includeReferences(), true);
    }

    /// Two characters are a whole word in Chinese, so an ideograph counts twice towards the shortest question.
    private static String question(@Nullable String text) {
        String question = requireNonNullElse(text, "").strip();
        long length = question.codePoints().count();
        if (length > LONGEST
                || length
                                + question.codePoints()
                                        .filter(Character::isIdeographic)
                                        .count()
                        < SHORTEST) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "`query` must be a question of " + SHORTEST + " to " + LONGEST + " characters, and has " + length
                            + ".");
        }
        return question;
    }

    private static int count(String name, @Nullable Integer value, int fallback) {
        require(
                value == null || (value >= 1 && value <= MOST_CHUNKS),
                "`" + name + "` must be from 1 to " + MOST_CHUNKS + ".");
        return requireNonNullElse(value, fallback);
    }

    /// A condition that is not understood is refused, since ignoring it would widen the search.
    private static Filter filter(@Nullable JsonNode json) {
        if (json == null || json.isNull()) {
            return Filter.NONE;
        }
        require(
                json.isObject() && Set.of("doc_ids", "path_prefix", "metadata").containsAll(json.propertyNames()),
                "`filter` must be an object with any of `doc_ids`, `path_prefix` and `metadata`.");
        Set<String> ids = null;
        if (json.hasNonNull("doc_ids")) {
            JsonNode list = json.get("doc_ids");
            require(
                    list.isArray() && list.valueStream().allMatch(JsonNode::isString),
                    "`filter.doc_ids` must be a list of strings.");
            ids = list.valueStream().map(JsonNode::stringValue).collect(Collectors.toSet());
        }
        String prefix = null;
        if (json.hasNonNull("path_prefix")) {
            prefix = json.get("path_prefix").stringValue(null);
            require(
                    prefix != null && prefix.length() <= Filter.MAX_PREFIX_CHARS,
                    "`filter.path_prefix` must be a string of at most " + Filter.MAX_PREFIX_CHARS + " characters.");
        }
        Map<String, Object> metadata = new HashMap<>();
        if (json.hasNonNull("metadata")) {
            JsonNode values = json.get("metadata");
            require(
                    values.isObject()
                            && values.size() <= Filter.MAX_METADATA_KEYS
                            && values.valueStream().allMatch(value -> value.isValueNode() && !value.isNull()),
                    "`filter.metadata` must be an object of at most " + Filter.MAX_METADATA_KEYS
                            + " strings, numbers and booleans.");
            values.forEachEntry((key, value) -> metadata.put(key, Json.MAPPER.treeToValue(value, Object.class)));
        }
        return new Filter(ids, prefix, metadata);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new SluiceException(ErrorCode.VALIDATION_ERROR, otherwise);
        }
    }
}
