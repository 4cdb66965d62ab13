package dev.sluice.events.webhook;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/// Which events of one partition the receiver has yet to take. The committed offset is the first of them, and the
/// commit's metadata lists the next ones, so one event that is refused for days does not have all after it sent again
/// at each restart. Thread-safe.
final class Progress {
    /// Fits a stock broker's `offset.metadata.max.bytes`.
    private static final int MOST_LISTED = 200;

    /// Owed since before the last commit, and not yet read again.
    private final NavigableSet<Long> unread = new TreeSet<>();

    private final NavigableSet<Long> owed = new TreeSet<>();

    /// All before this offset has been delivered, except what is owed.
    private long next;

    Progress(@Nullable OffsetAndMetadata committed) {
        if (committed != null && committed.metadata().matches("[0-9 ]+")) {
            Stream.of(committed.metadata().split(" ")).map(Long::valueOf).forEach(unread::add);
            next = unread.removeLast();
            owed.addAll(unread);
        }
    }

    /// Notes that an event has been read, and says whether it is still to be delivered.
    synchronized boolean read(long offset) {
        boolean due = offset >= next || unread.remove(offset);
        reached(offset + 1);
        if (due) {
            owed.add(offset);
        }
        return due;
    }

    /// The consumer has come this far. What it did not meet on its way has left the topic.
    synchronized void reached(long position) {
        while (!unread.isEmpty() && unread.first() < position) {
            owed.remove(unread.removeFirst());
        }
        next = Math.max(next, position);
    }

    synchronized void delivered(long offset) {
        owed.remove(offset);
    }

    /// The last offset in the metadata is the one from which everything is owed.
    synchronized OffsetAndMetadata toCommit() {
        List<Long> offsets =
                Stream.concat(owed.stream(), Stream.of(next)).limit(MOST_LISTED).toList();
        return new OffsetAndMetadata(
                offsets.getFirst(), offsets.stream().map(String::valueOf).collect(Collectors.joining(" ")));
    }
}
