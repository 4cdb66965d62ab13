package dev.sluice.processor.ledger;

import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.SegmentKey;
import java.time.Duration;

/// Knows which blobs are still needed, and tombstones the others.
final class Holdings {
    /// A segment that nothing points to gets this long more, in case its record was only delayed by an outage.
    static final Duration LAST_CHANCE = Duration.ofHours(1);

    private final Books books;
    private final Timers orphans;

    Holdings(Books books) {
        this.books = books;
        this.orphans = new Timers(books, "orphans", LAST_CHANCE);
    }

    void hold(BlobRef blob) {
        books.mark(key(blob.id()));
    }

    void release(Scope scope, BlobRef blob) {
        books.delete(key(blob.id()));
        discard(scope, blob);
    }

    /// Tombstones a blob that came with a report which changes nothing, unless that report is a repeat and the blob
    /// is in use.
    void discard(Scope scope, BlobRef blob) {
        for (int index = 0; index < blob.offsets().size(); index++) {
            eraseUnlessHeld(blob.segment(scope, index));
        }
    }

    void sighted(SegmentKey segment) {
        if (!books.has(key(segment.blobId()))) {
            orphans.set(segment.scope(), segment.text());
        }
    }

    void expire() {
        orphans.fire(timer -> eraseUnlessHeld(SegmentKey.parse(timer.id())));
    }

    private void eraseUnlessHeld(SegmentKey segment) {
        if (!books.has(key(segment.blobId()))) {
            books.send(Topic.of(segment.kind()), segment.text(), null);
        }
    }

    private static String key(String blobId) {
        return "held/" + blobId;
    }
}
