package dev.sluice.store.opensearch;

import dev.sluice.store.Checkpoint;
import dev.sluice.store.Progress;
import dev.sluice.store.layout.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/// The manifests of some partitions at one time, in order.
///
/// @param version changes whenever one of them is written
record Manifests(List<Manifest> all, long version) {
    /// Reads those of all partitions, in one round trip once their number is known. Thread-safe.
    static final class Source {
        private final Index index;
        private volatile int partitions = 1;

        Source(Index index) {
            this.index = index;
        }

        /// Some may be missing from a new index.
        Manifests read() {
            int asked = partitions;
            List<JsonNode> rows = index.found(
                    IntStream.range(0, asked).mapToObj(Manifest::id).toList(),
                    Index.PRIMARY + "&_source_includes=" + Manifest.FIELD);
            List<Manifest> all = rows.stream().map(Manifest::of).toList();
            if (!all.isEmpty() && all.getFirst().partitions() != asked) {
                partitions = all.getFirst().partitions();
                if (all.getFirst().partition() == 0) {
                    return read();
                }
            }
            return new Manifests(all, Tags.hash64(rows.toString()));
        }
    }

    /// The conditions that match the chunks and vectors that do not count.
    List<Object> hidden() {
        List<Object> hidden = new ArrayList<>(garbage());
        hidden.add(Where.anyOf(
                Rows.EDITION,
                all.stream().flatMap(manifest -> manifest.staged().stream()).toList()));
        all.forEach(manifest -> hidden.add(manifest.future()));
        return hidden;
    }

    /// The conditions that match those that never will.
    List<Object> garbage() {
        return List.of(
                Where.anyOf(
                        Rows.EDITION,
                        all.stream()
                                .flatMap(manifest -> manifest.dead().stream())
                                .toList()),
                Where.anyOf(
                        Rows.STAMP,
                        all.stream()
                                .flatMap(manifest -> manifest.aborted().stream().map(manifest::stamp))
                                .toList()));
    }

    int shards() {
        return all.isEmpty() ? 1 : all.getFirst().shards();
    }

    Progress progress() {
        return new Progress(
                all.stream().collect(Collectors.toMap(Manifest::partition, Manifest::shown)),
                !all.isEmpty()
                        && all.size() == all.getFirst().partitions()
                        && all.stream().allMatch(Manifest::built));
    }

    /// The offsets of all, and the rest from the first that has any.
    Optional<Checkpoint> checkpoint() {
        List<Checkpoint> parts =
                all.stream().map(Manifest::checkpoint).filter(Objects::nonNull).toList();
        Map<Integer, Long> offsets = new HashMap<>();
        parts.forEach(part -> offsets.putAll(part.offsets()));
        return parts.stream().findFirst().map(first -> first.withOffsets(offsets));
    }
}
