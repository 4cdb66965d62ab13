package dev.sluice.processor.runner;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.NavigableMap;
import java.util.SequencedSet;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/// Which tasks of one partition of `jobs` are done. The committed offset is that of the first job with a task that
/// is not. So that one slow task does not make a restart repeat all that came after it, the commit's metadata says
/// how far the partition was read and lists the tasks still open: `end offset.task offset.task`, with offsets
/// counted from the committed one. Not thread-safe.
final class Progress {
    /// Under a stock broker's `offset.metadata.max.bytes`.
    private static final int MAX_METADATA = 4_000;

    private static final Pattern METADATA = Pattern.compile("\\d{1,18}( \\d{1,18}\\.\\d{1,9})*+");

    private record Slot(long offset, int task) {}

    private final NavigableMap<Slot, CompletableFuture<?>> open =
            new TreeMap<>(Comparator.comparingLong(Slot::offset).thenComparingInt(Slot::task));

    /// Open at the last commit, and not read again yet.
    private final SequencedSet<Slot> owed = new LinkedHashSet<>();

    /// Every task before this offset is done, unless it is open.
    private long end;

    /// @param committed the partition's last commit, if it has one
    Progress(@Nullable OffsetAndMetadata committed) {
        if (committed == null) {
            return;
        }
        end = committed.offset();
        if (METADATA.matcher(committed.metadata()).matches()) {
            String[] words = committed.metadata().split("[ .]");
            end += Long.parseLong(words[0]);
            for (int word = 1; word < words.length; word += 2) {
                Slot slot =
                        new Slot(committed.offset() + Long.parseLong(words[word]), Integer.parseInt(words[word + 1]));
                owed.add(slot);
                open.put(slot, new CompletableFuture<>());
            }
        }
    }

    /// Starts those of a job's tasks that are neither done nor running.
    ///
    /// @param start starts the task of that index, and says when it is done
    void read(long offset, int tasks, IntFunction<CompletableFuture<?>> start) {
        // A job that has left the topic would otherwise hold the commit back for ever.
        while (!owed.isEmpty() && owed.getFirst().offset() < offset) {
            open.remove(owed.removeFirst());
        }
        for (int task = 0; task < tasks; task++) {
            Slot slot = new Slot(offset, task);
            if (owed.remove(slot) || offset >= end) {
                open.put(slot, start.apply(task));
            }
        }
        end = Math.max(end, offset + 1);
    }

    boolean hasOpenTasks() {
        return !open.isEmpty();
    }

    OffsetAndMetadata commit() {
        open.values().removeIf(task -> task.state() == Future.State.SUCCESS);
        if (open.isEmpty()) {
            return new OffsetAndMetadata(end);
        }
        long first = open.firstKey().offset();
        long known = end;
        StringBuilder listed = new StringBuilder();
        for (Slot slot : open.keySet()) {
            if (listed.length() > MAX_METADATA) {
                known = slot.offset();
                break;
            }
            listed.append(' ').append(slot.offset() - first).append('.').append(slot.task());
        }
        return new OffsetAndMetadata(first, (known - first) + listed.toString());
    }

    /// The partition has gone to another runner, which will do what is open.
    void abandon() {
        open.values().forEach(task -> task.cancel(false));
    }
}
