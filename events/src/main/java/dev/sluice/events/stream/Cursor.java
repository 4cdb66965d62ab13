package dev.sluice.events.stream;

import static java.util.Objects.requireNonNull;

import dev.sluice.events.Published;
import dev.sluice.gateway.Refusals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// A place in the topic: the next offset of each partition. It means the same on every node, and after a restart.
record Cursor(List<Long> offsets) {
    private static final String PREFIX = "at-";
    private static final Pattern FORM = Pattern.compile(PREFIX + "[0-9]{1,18}(?:-[0-9]{1,18})*+");

    static Cursor of(List<TopicPartition> partitions, Function<TopicPartition, @Nullable Long> offset) {
        return new Cursor(partitions.stream()
                .map(partition -> requireNonNull(offset.apply(partition)))
                .toList());
    }

    static Cursor parse(String id) {
        if (!FORM.matcher(id).matches()) {
            throw Refusals.invalid(
                    "Last-Event-ID must be the last `id:` line that the stream sent, or 0 for all events that are kept.");
        }
        return new Cursor(Stream.of(id.substring(PREFIX.length()).split("-"))
                .map(Long::valueOf)
                .toList());
    }

    /// The form of the stream's `id:` lines.
    String id() {
        return offsets.stream().map(String::valueOf).collect(Collectors.joining("-", PREFIX, ""));
    }

    /// Whether it is behind the other in no partition.
    boolean covers(Cursor other) {
        return offsets.size() == other.offsets.size()
                && IntStream.range(0, offsets.size()).allMatch(at -> offsets.get(at) >= other.offsets.get(at));
    }

    boolean isPast(Published event) {
        return offsets.get(event.partition()) > event.offset();
    }

    Cursor past(Published event) {
        List<Long> moved = new ArrayList<>(offsets);
        moved.set(event.partition(), event.offset() + 1);
        return new Cursor(moved);
    }

    Cursor max(Cursor other) {
        return new Cursor(IntStream.range(0, offsets.size())
                .mapToObj(at -> Math.max(offsets.get(at), other.offsets.get(at)))
                .toList());
    }
}
