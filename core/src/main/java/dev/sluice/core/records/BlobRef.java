package dev.sluice.core.records;

import dev.sluice.core.Scope;
import java.util.List;

/// Where some bytes lie: their segments' offsets, in order, in one partition of `blobs` or `knowledge`.
///
/// @param id random, so that a repeated job never overwrites what an earlier run wrote
public record BlobRef(Kind kind, int partition, String id, List<Long> offsets, long size, String sha256) {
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
