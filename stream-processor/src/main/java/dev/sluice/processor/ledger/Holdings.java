package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.SegmentKey;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/// Knows which blobs are still needed, and tombstones the others.
final class Holdings {
    private static final int MOST_AT_ONCE = 20_000;

    /// @param version that of the command which told of it
    private record Sighting(SegmentKey segment, long version) {}

    private final Books books;
    private final Fifo<Sighting> sightings;
    private final Timers orphans;

    Holdings(Books books, Erasure erasure) {
        this.books = books;
        this.sightings = new Fifo<>(books, "sightings", Sighting.class);
        this.orphans = new Timers(books, "orphans", erasure.lastChance());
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

    void sighted(SegmentKey segment, long version) {
        if (!books.has(key(segment.blobId()))) {
            sightings.add(new Sighting(segment, version));
        }
    }

    /// A task that is still out may have written a segment, however long ago, and be about to report it.
    ///
    /// @param oldestOut the lowest version among such tasks
    void expire(LongSupplier oldestOut) {
        long oldest = sightings.isEmpty() ? 0 : oldestOut.getAsLong();
        Stream.generate(() -> sightings.pollIf(next -> next.version() < oldest))
                .takeWhile(Objects::nonNull)
                .limit(MOST_AT_ONCE)
                .map(sighting -> requireNonNull(sighting).segment())
                .forEach(segment -> orphans.set(segment.scope(), segment.text()));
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
