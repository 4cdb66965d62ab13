package dev.sluice.store;

import java.util.stream.Stream;

/// The keys of a relation's two ends, in the order of the alphabet.
public record Pair(String one, String other) implements Comparable<Pair> {
    public static Pair of(String one, String other) {
        return one.compareTo(other) <= 0 ? new Pair(one, other) : new Pair(other, one);
    }

    public boolean has(String key) {
        return one.equals(key) || other.equals(key);
    }

    public Stream<String> ends() {
        return Stream.of(one, other);
    }

    /// The end that is not this one.
    public String across(String key) {
        return one.equals(key) ? other : one;
    }

    @Override
    public int compareTo(Pair that) {
        return one.equals(that.one) ? other.compareTo(that.other) : one.compareTo(that.one);
    }
}
