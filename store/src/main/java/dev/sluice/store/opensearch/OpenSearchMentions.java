package dev.sluice.store.opensearch;

import dev.sluice.store.ChunkKey;
import dev.sluice.store.MentionIndex;
import dev.sluice.store.Page;
import dev.sluice.store.Pair;
import dev.sluice.store.Passage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Answers by aggregations over the chunks that the caller may see. Each method is one round trip, unless it has more
/// than a page to tell.
final class OpenSearchMentions implements MentionIndex {
    /// Picks those of a chunk's forms or pairs that were asked for, so that only they become buckets.
    private static final String PICK = """
            List picked = new ArrayList();
            for (String value : doc[params.field]) {
              int end = value.indexOf(params.separator);
              String key = value.substring(0, end);
              if (params.keys == null ? key.contains(params.part) : params.keys.containsKey(key)
                  || params.either_end && params.keys.containsKey(value.substring(end + 1))) {
                picked.add(value);
              }
            }
            return picked;
            """;

    private static final int PATTERN_CHARS = 50;

    private record Counted(List<String> parts, int chunks) {}

    private final Index index;
    private final Where visible;
    private final Function<List<ChunkKey>, List<Passage>> passages;

    OpenSearchMentions(Index index, Where visible, Function<List<ChunkKey>, List<Passage>> passages) {
        this.index = index;
        this.visible = visible;
        this.passages = passages;
    }

    @Override
    public List<Form> forms(Collection<String> keys) {
        return toForms(withKeys(Rows.FORM, keys));
    }

    @Override
    public List<Form> formsContaining(String part) {
        if (part.isEmpty()) {
            return toForms(count(visible, Map.of("field", Rows.FORM)));
        }
        // A pattern for a long text is too costly to build. Its start finds the chunks, and the script does the rest.
        int end = part.offsetByCodePoints(0, Math.min(part.codePointCount(0, part.length()), PATTERN_CHARS));
        return toForms(
                count(visible.and(Where.holds(Rows.NAME, part.substring(0, end))), pick(Rows.FORM, "part", part)));
    }

    @Override
    public List<String> commonest(int limit) {
        return buckets(visible, Map.of("terms", Map.of("field", Rows.NAME, "size", limit)))
                .map(bucket -> bucket.path("key").asString())
                .toList();
    }

    @Override
    public List<Link> links(Collection<String> keys) {
        Set<String> wanted = new HashSet<>(keys);
        return withKeys(Rows.PAIR, keys).stream()
                .flatMap(pair -> Stream.of(pair.parts(), pair.parts().reversed())
                        .map(ends -> new Link(ends.getFirst(), ends.getLast(), pair.chunks())))
                .filter(link -> wanted.contains(link.key()))
                .toList();
    }

    @Override
    public Map<String, Page<ChunkKey>> naming(Collection<String> keys, int limit) {
        return chunks(Rows.NAME, keys, key -> key, limit);
    }

    @Override
    public Map<String, Page<ChunkKey>> about(Collection<String> keys, int limit) {
        return chunks(Rows.SUBJECT, keys, key -> key, limit);
    }

    @Override
    public Map<Pair, Page<ChunkKey>> stating(Collection<Pair> pairs, int limit) {
        return chunks(Rows.PAIR, pairs, Rows::pair, limit);
    }

    @Override
    public List<Passage> passages(List<ChunkKey> keys) {
        return passages.apply(keys);
    }

    private <K> Map<K, Page<ChunkKey>> chunks(
            String field, Collection<K> wanted, Function<K, String> value, int limit) {
        Map<String, K> byValue = new HashMap<>();
        wanted.forEach(one -> byValue.put(value.apply(one), one));
        Map<String, Object> first = Columns.of(limit);
        first.put("sort", Rows.PLACE);
        Map<K, Page<ChunkKey>> pages = new HashMap<>();
        for (List<String> some : byValue.keySet().stream()
                .gather(Gatherers.windowFixed(Index.PAGE))
                .toList()) {
            // Without the hint, OpenSearch would number all values of the field anew after each refresh.
            Map<String, Object> aggregation = Map.of(
                    "terms",
                    Map.of("field", field, "include", some, "size", some.size(), "execution_hint", "map"),
                    "aggs",
                    limit == 0 ? Map.of() : Map.of("first", Map.of("top_hits", first)));
            buckets(visible.and(Where.anyOf(field, some)), aggregation).forEach(bucket -> {
                K key = byValue.get(bucket.path("key").asString());
                if (key != null) {
                    List<ChunkKey> keys =
                            Index.hits(bucket.path("first")).map(Columns::key).toList();
                    pages.put(key, new Page<>(keys, bucket.path("doc_count").asLong()));
                }
            });
        }
        return pages;
    }

    private List<Counted> withKeys(String field, Collection<String> keys) {
        Map<String, Boolean> set = new HashMap<>();
        keys.forEach(key -> set.put(key, true));
        return keys.isEmpty() ? List.of() : count(visible.and(Where.anyOf(Rows.NAME, keys)), pick(field, "keys", set));
    }

    /// Every value that the source gives for these chunks, in order.
    private List<Counted> count(Where chunks, Map<String, Object> source) {
        Map<String, Object> composite =
                new HashMap<>(Map.of("size", Index.PAGE, "sources", List.of(Map.of("value", Map.of("terms", source)))));
        List<Counted> all = new ArrayList<>();
        while (true) {
            List<JsonNode> page =
                    buckets(chunks, Map.of("composite", composite)).toList();
            page.forEach(bucket -> all.add(new Counted(
                    List.of(bucket.at("/key/value").asString().split(Rows.SEPARATOR, -1)),
                    bucket.path("doc_count").asInt())));
            if (page.size() < Index.PAGE) {
                return all;
            }
            composite.put("after", page.getLast().path("key"));
        }
    }

    private Stream<JsonNode> buckets(Where chunks, Map<String, Object> aggregation) {
        return index.search(chunks.aggregate(Map.of("all", aggregation)))
                .at("/aggregations/all/buckets")
                .valueStream();
    }

    private static Map<String, Object> pick(String field, String criterion, Object wanted) {
        Map<String, Object> parameters = Map.of(
                "field", field, "separator", Rows.SEPARATOR, "either_end", field.equals(Rows.PAIR), criterion, wanted);
        return Map.of("script", Map.of("source", PICK, "params", parameters));
    }

    private static List<Form> toForms(List<Counted> counted) {
        return counted.stream()
                .map(form -> new Form(
                        form.parts().get(0), form.parts().get(1), form.parts().get(2), form.chunks()))
                .toList();
    }
}
