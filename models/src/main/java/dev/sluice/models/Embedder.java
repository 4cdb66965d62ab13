package dev.sluice.models;

import java.util.List;
import java.util.Optional;

/// Turns text into vectors of unit length. Thread-safe.
public interface Embedder extends AutoCloseable {
    /// How to keep the model busy: this many calls at once, each with up to this many texts.
    record Pace(int calls, int texts) {}

    /// The dot product, which for vectors of unit length is their cosine.
    static double cosine(float[] one, float[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    static double length(float[] vector) {
        return Math.sqrt(cosine(vector, vector));
    }

    /// Scales the vector itself to unit length, and returns it.
    static float[] normalize(float[] vector) {
        float length = (float) length(vector);
        for (int i = 0; i < vector.length; i++) {
            vector[i] /= length;
        }
        return vector;
    }

    /// Names the model. Vectors made under different ids must never be compared.
    String id();

    /// Whether its vectors mean little for text in any language but English.
    boolean englishOnly();

    /// One vector for each text, made from all of that text however long it is.
    ///
    /// @throws ModelException if the model is a service that fails
    List<float[]> embed(List<String> texts);

    default float[] embed(String text) {
        return embed(List.of(text)).getFirst();
    }

    /// For a caller who waits and can do without: empty if the model cannot be had at once.
    default Optional<List<float[]>> embedNow(List<String> texts) {
        return Optional.of(embed(texts));
    }

    /// The usual cosine of two texts that have nothing in common. Some models put it above 0.7.
    default double unrelatedCosine() {
        return 0;
    }

    default Pace pace() {
        return new Pace(Runtime.getRuntime().availableProcessors(), 1);
    }

    /// Makes vectors of any other size a failure. A service can change the model behind a name.
    default void expect(int dimensions) {}

    @Override
    default void close() {}
}
