package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// When the files of a partition's backlog were accepted, in a record of bounded size: how many in each second and,
/// once there are too many such seconds, in each stretch of them. So the oldest can seem older than it is, by the
/// length of its stretch, but never younger.
///
/// @param files by the second in which their stretch begins
record Arrivals(TreeMap<Long, Long> files) {
    static final int MAX_STRETCHES = 32;

    Arrivals() {
        this(new TreeMap<>());
    }

    void add(Instant acceptedAt) {
        files.merge(acceptedAt.getEpochSecond(), 1L, Long::sum);
        if (files.size() > MAX_STRETCHES) {
            joinShortest();
        }
    }

    void remove(Instant acceptedAt) {
        if (!files.isEmpty()) {
            // Only a clock that was set back leaves a file before every stretch.
            Long stretch = requireNonNullElse(files.floorKey(acceptedAt.getEpochSecond()), files.firstKey());
            files.computeIfPresent(stretch, (_, count) -> count == 1 ? null : count - 1);
        }
    }

    @Nullable
    Instant oldest() {
        return files.isEmpty() ? null : Instant.ofEpochSecond(files.firstKey());
    }

    /// Joins the two neighbours that make the shortest stretch. The newest has no end yet, and stays.
    private void joinShortest() {
        List<Long> starts = List.copyOf(files.keySet());
        int later = IntStream.range(1, starts.size() - 1)
                .boxed()
                .min(Comparator.comparingLong(index -> starts.get(index + 1) - starts.get(index - 1)))
                .orElseThrow();
        files.merge(starts.get(later - 1), requireNonNull(files.remove(starts.get(later))), Long::sum);
    }
}
