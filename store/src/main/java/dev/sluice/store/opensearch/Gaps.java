package dev.sluice.store.opensearch;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Scope;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Edition;
import dev.sluice.store.Vectors;
import dev.sluice.store.layout.ByteVectors;
import dev.sluice.store.layout.Tags;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Finds the chunks that lack vectors. They are asked for a few at a time, so it reads ahead: further into the edition,
/// and into those that were listed after it.
final class Gaps {
    private static final int AHEAD = 128;

    private final Steps steps;
    private final Map<Vectors.Order, List<Edition>> listed = new EnumMap<>(Vectors.Order.class);
    /// Empty for a chunk that has its vector.
    private final Map<ChunkKey, Optional<Vectors.Gap>> read = new HashMap<>();

    Gaps(Steps steps) {
        this.steps = steps;
    }

    /// The vectors that any chunks have for these hashes of texts.
    static Map<String, byte[]> knownVectors(Steps steps, Collection<String> hashes) {
        if (hashes.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> request = Map.of(
                "query", steps.counted(Where.anyOf(Rows.TEXT_HASH, hashes)),
                "collapse", Map.of("field", Rows.TEXT_HASH),
                "size", hashes.size(),
                "_source", false,
                "docvalue_fields", List.of(Rows.DIRECTION));
        return Index.hits(steps.index.search(request))
                .collect(Collectors.toMap(
                        hit -> Columns.value(hit, Rows.TEXT_HASH).asString(),
                        hit -> Columns.bytes(hit, Rows.DIRECTION).orElseThrow()));
    }

    /// Notes an order in which editions are likely to be asked for.
    void expect(Vectors.Order order, List<Edition> editions) {
        listed.put(order, editions);
    }

    /// What was read ahead may no longer hold.
    void refreshed() {
        read.clear();
    }

    List<Vectors.Gap> find(Edition edition, int from, int to) {
        List<ChunkKey> keys = keys(edition, from, to - from).toList();
        if (!read.keySet().containsAll(keys)) {
            Map<ChunkKey, Scope> wanted = new HashMap<>();
            keys(edition, from, Math.max(to - from, AHEAD))
                    .forEach(key -> wanted.put(key, edition.document().scope()));
            for (Edition next : followers(edition)) {
                keys(next, 0, Math.max(0, AHEAD - wanted.size()))
                        .forEach(key -> wanted.put(key, next.document().scope()));
            }
            readAll(wanted);
        }
        return keys.stream()
                .flatMap(key -> requireNonNull(read.remove(key)).stream())
                .toList();
    }

    private List<Edition> followers(Edition edition) {
        return listed.values().stream()
                .flatMap(editions -> editions.stream()
                        .dropWhile(other -> !other.id().equals(edition.id()))
                        .skip(1))
                .toList();
    }

    private void readAll(Map<ChunkKey, Scope> wanted) {
        List<String> ids = wanted.keySet().stream()
                .flatMap(key -> Stream.of(Rows.chunkId(key), Rows.vectorId(key)))
                .toList();
        Map<String, JsonNode> rows = Index.hits(
                        steps.index.search(Map.of("query", steps.counted(Where.anyOf("_id", ids)), "size", ids.size())))
                .collect(Collectors.toMap(hit -> hit.path("_id").asString(), hit -> hit.path("_source")));
        record Lacking(ChunkKey key, String text, String hash, Optional<byte[]> inherited) {}
        List<Lacking> lacking = new ArrayList<>();
        wanted.forEach((key, scope) -> {
            read.put(key, Optional.empty());
            JsonNode chunk = rows.get(Rows.chunkId(key));
            if (chunk != null && !rows.containsKey(Rows.vectorId(key))) {
                String text = Rows.chunkOf(chunk).inContext();
                Optional<byte[]> inherited =
                        chunk.path(Rows.INHERITED).stringValueOpt().map(Base64.getDecoder()::decode);
                lacking.add(new Lacking(key, text, Tags.textHash(scope, text), inherited));
            }
        });
        Map<String, byte[]> known =
                knownVectors(steps, lacking.stream().map(Lacking::hash).toList());
        for (Lacking chunk : lacking) {
            Optional<byte[]> vector = chunk.inherited().or(() -> Optional.ofNullable(known.get(chunk.hash())));
            read.put(
                    chunk.key(),
                    Optional.of(
                            new Vectors.Gap(chunk.key().ordinal(), chunk.text(), vector.map(ByteVectors::toFloats))));
        }
    }

    private static Stream<ChunkKey> keys(Edition edition, int from, int most) {
        return IntStream.range(from, edition.live().content().chunkCount())
                .limit(most)
                .mapToObj(ordinal -> new ChunkKey(edition.id(), ordinal));
    }
}
