package dev.sluice.core.records;

import dev.sluice.core.Scope;
import java.util.Comparator;
import java.util.List;

/// Where some bytes lie: their segments' offsets, in order, in one partition of `blobs` or `knowledge`.
///
/// @param id random, so that a repeated job never overwrites what an earlier run wrote
public record BlobRef(Kind kind, int partition, String id, List<Long> offsets, long size, String sha256) {
    /// The order in which blobs are quickest to read.
    public static final Comparator<BlobRef> BY_PLACE = Comparator.comparingInt(BlobRef::partition)
            .thenComparingLong(
                    blob -> blob.offsets().isEmpty() ? 0 : blob.offsets().getFirst());

    public enum Kind {
        /// A file as it was uploaded or unpacked, on `blobs`.
        FILE,
        /// A document's chunks, on `knowledge`.
        CHUNKS
    }

    public SegmentKey segment(Scope scope, int index) {
        return new SegmentKey(scope, kind, partition, id, index);
    }
}
