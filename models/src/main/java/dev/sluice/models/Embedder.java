package dev.sluice.models;

import java.util.List;

/// Turns text into vectors of unit length. Thread-safe.
public interface Embedder extends AutoCloseable {
    /// Names the model. Vectors made under different ids must never be compared.
    String id();

    int dimensions();

    /// Whether its vectors mean little for text in any language but English.
    boolean englishOnly();

    /// One vector for each text, made from all of that text however long it is.
    List<float[]> embed(List<String> texts);

    default float[] embed(String text) {
        return embed(List.of(text)).getFirst();
    }

    @Override
    default void close() {}
}
