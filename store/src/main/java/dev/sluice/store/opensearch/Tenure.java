package dev.sluice.store.opensearch;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Progress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// One writer's hold on one partition, and the step that it is putting together there. Each write of the manifest
/// succeeds only if nobody else has written it since, so whoever took the partition last is its only writer.
final class Tenure {
    private static final String PENDING = "pending";
    /// A writer that slept through more takeovers than this, between two requests, is no longer kept out of searches.
    private static final int MOST_ABORTED = 100;

    final Set<String> staged = new HashSet<>();
    final Set<String> dead = new HashSet<>();

    private final Map<String, Object> records = new LinkedHashMap<>();
    /// The ids of the records whose edition changes in this step.
    private final Set<String> switching = new HashSet<>();

    private Manifest manifest;
    private @Nullable JsonNode version;
    private boolean changed;

    /// @param version the manifest's row, or null if there is none yet
    Tenure(Manifest manifest, @Nullable JsonNode version) {
        this.manifest = manifest;
        this.version = version;
    }

    Manifest manifest() {
        return manifest;
    }

    boolean isChanged() {
        return changed;
    }

    /// Writes the records that the last writer's last step may still owe.
    void redo(Bulk bulk) {
        if (version != null) {
            version.path("_source").path(PENDING).stringValueOpt().map(Json.MAPPER::readTree).stream()
                    .flatMap(JsonNode::propertyStream)
                    .forEach(record -> bulk.put(record.getKey(), manifest.step(), record.getValue()));
        }
    }

    /// Ends the last writer's tenure, with the step that it may have begun and the loads that it had open.
    void take(Bulk bulk, int partitions) {
        long step = manifest.step() + 1;
        List<Long> aborted = Stream.concat(Stream.of(step), manifest.aborted().stream())
                .limit(MOST_ABORTED)
                .toList();
        dead.addAll(manifest.dead());
        dead.addAll(manifest.staged());
        write(
                bulk,
                next(partitions, step, aborted, manifest.shown(), manifest.built(), manifest.checkpoint()),
                Map.of());
    }

    void addPart(Bulk bulk, String id, Map<String, Object> row) {
        row.put(Rows.STAMP, manifest.stamp(manifest.step() + 1));
        bulk.put(id, manifest.step() + 1, row);
        changed = true;
    }

    void setRecord(String id, Map<String, Object> row, boolean switchesEdition) {
        records.put(id, row);
        if (switchesEdition) {
            switching.add(id);
        }
        changed = true;
    }

    void kill(String edition) {
        staged.remove(edition);
        dead.add(edition);
        changed = true;
    }

    /// Makes the step take effect. The records that must agree with it go along, for [#redo].
    void decide(Bulk bulk) {
        Map<String, Object> pending = new HashMap<>(records);
        pending.keySet().retainAll(switching);
        write(
                bulk,
                next(
                        manifest.partitions(),
                        manifest.step() + 1,
                        manifest.aborted(),
                        manifest.shown(),
                        manifest.built(),
                        manifest.checkpoint()),
                pending);
    }

    void writeRecords(Bulk bulk) {
        records.forEach((id, row) -> bulk.put(id, manifest.step(), row));
        records.clear();
        switching.clear();
    }

    /// Says that reads show the step, and how far the log has come. Returns false if there is nothing new to say.
    boolean conclude(Bulk bulk, Progress progress, @Nullable Checkpoint checkpoint) {
        Map<Integer, Long> offset = new HashMap<>(checkpoint == null ? Map.of() : checkpoint.offsets());
        offset.keySet().retainAll(Set.of(manifest.partition()));
        Manifest next = next(
                manifest.partitions(),
                manifest.step(),
                manifest.aborted(),
                Math.max(manifest.shown(), progress.positions().getOrDefault(manifest.partition(), 0L)),
                manifest.built() || progress.caughtUp(),
                checkpoint == null ? manifest.checkpoint() : checkpoint.withOffsets(offset));
        if (!changed && next.equals(manifest)) {
            return false;
        }
        write(bulk, next, Map.of());
        changed = false;
        return true;
    }

    /// Takes OpenSearch's answer to the last write of the manifest.
    void written(JsonNode result) {
        if (Bulk.isConflict(result)) {
            throw new SluiceException(
                    ErrorCode.UNAVAILABLE, "Another indexer has written partition " + manifest.partition() + ".");
        }
        version = result;
    }

    private Manifest next(
            int partitions, long step, List<Long> aborted, long shown, boolean built, @Nullable Checkpoint checkpoint) {
        return new Manifest(
                manifest.partition(),
                partitions,
                manifest.shards(),
                step,
                aborted,
                Set.copyOf(staged),
                Set.copyOf(dead),
                shown,
                built,
                checkpoint);
    }

    private void write(Bulk bulk, Manifest next, Map<String, Object> pending) {
        manifest = next;
        bulk.swap(
                Manifest.id(next.partition()),
                version,
                Map.of(
                        Manifest.FIELD,
                        Json.MAPPER.writeValueAsString(next),
                        PENDING,
                        Json.MAPPER.writeValueAsString(pending)));
    }
}
