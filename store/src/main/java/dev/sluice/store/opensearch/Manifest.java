package dev.sluice.store.opensearch;

import dev.sluice.core.Json;
import dev.sluice.store.Checkpoint;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// The row that says which of a partition's chunks and vectors count. Each of those is stamped with the step that wrote
/// it, and counts from the moment that the manifest has reached that step.
///
/// @param partitions how many `catalog` has
/// @param shards how many the index has
/// @param step the last that took effect
/// @param aborted the steps that earlier writers may have begun, and never will end
/// @param staged the editions that are being loaded
/// @param dead the editions that were replaced or removed, until their rows are gone
/// @param shown the offset up to which reads show the partition
/// @param built whether a writer has caught up with the partition since the index was made
/// @param checkpoint with this partition's offset alone
record Manifest(
        int partition,
        int partitions,
        int shards,
        long step,
        List<Long> aborted,
        Set<String> staged,
        Set<String> dead,
        long shown,
        boolean built,
        @Nullable Checkpoint checkpoint) {
    static final String FIELD = "manifest";

    private static final int STEP_BITS = 40;

    static Manifest empty(int partition, int partitions, int shards) {
        return new Manifest(partition, partitions, shards, 0, List.of(), Set.of(), Set.of(), 0, false, null);
    }

    static String id(int partition) {
        return "partition-" + partition;
    }

    static Manifest of(JsonNode row) {
        return Json.MAPPER.readValue(row.path("_source").path(FIELD).asString(), Manifest.class);
    }

    long stamp(long ofStep) {
        return (long) partition << STEP_BITS | ofStep;
    }

    /// Matches the rows of later steps.
    Object future() {
        return Where.between(Rows.STAMP, stamp(step), stamp((1L << STEP_BITS) - 1));
    }
}
