package dev.sluice.store;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The partitions of `catalog` that one writer has.
///
/// @param total how many the topic has
public record Share(Set<Integer> partitions, int total) {
    public static Share all(int total) {
        return new Share(IntStream.range(0, total).boxed().collect(Collectors.toUnmodifiableSet()), total);
    }
}
