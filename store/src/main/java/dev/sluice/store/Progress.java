package dev.sluice.store;

import java.util.Map;

/// How far the log has been applied. Unlike a [Checkpoint], it counts documents whose chunks are still to be loaded.
///
/// @param positions by partition, the offset of the next record
/// @param caughtUp whether all is loaded that the log held when writing began
public record Progress(Map<Integer, Long> positions, boolean caughtUp) {
    public static final Progress NONE = new Progress(Map.of(), false);

    /// Whether no partition is before its offset here.
    public boolean reaches(Map<Integer, Long> offsets) {
        return offsets.entrySet().stream()
                .allMatch(offset -> positions.getOrDefault(offset.getKey(), 0L) >= offset.getValue());
    }
}
