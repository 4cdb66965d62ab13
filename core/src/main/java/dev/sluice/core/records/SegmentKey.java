package dev.sluice.core.records;

import dev.sluice.core.Scope;

/// The key of one segment. It says all that is needed to tombstone the segment.
public record SegmentKey(Scope scope, BlobRef.Kind kind, int partition, String blobId, int index) {
    public String text() {
        return scope.key() + "/" + kind + "/" + partition + "/" + blobId + "/" + index;
    }

    public static SegmentKey parse(String text) {
        String[] parts = text.split("/");
        return new SegmentKey(
                new Scope(parts[0], parts[1]),
                BlobRef.Kind.valueOf(parts[2]),
                Integer.parseInt(parts[3]),
                parts[4],
                Integer.parseInt(parts[5]));
    }
}
