package dev.sluice.store;

import java.time.Instant;
import java.util.Map;

/// What a commit covers.
///
/// @param logId identifies the `catalog` topic that the store was built from
/// @param offsets by partition, the first record that may not be in the store
/// @param embedder the id of the model that made the vectors
/// @param erasedAt nothing that was deleted before this time is on disk
public record Checkpoint(String logId, Map<Integer, Long> offsets, String embedder, Instant erasedAt) {
    public Checkpoint withOffsets(Map<Integer, Long> others) {
        return new Checkpoint(logId, others, embedder, erasedAt);
    }
}
