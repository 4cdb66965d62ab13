package dev.sluice.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInEmbedderTest {
    private static final Embedder EMBEDDER = BuiltInEmbedder.load(Path.of("target/native"));

    @AfterAll
    static void close() {
        EMBEDDER.close();
    }

    @Test
    void likeMeaningsLieCloserThanLikeWords() {
        String question = "How do I fix my car?";
        assertThat(cosine(question, "Repairing an automobile"))
                .isGreaterThan(cosine(question, "How do I bake my bread?") + 0.2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "a sentence", "中文 😀 \uD800"})
    void everyVectorHasUnitLength(String text) {
        assertThat(EMBEDDER.embed(text)).hasSize(384);
        assertThat(cosine(text, text)).isCloseTo(1, within(1e-4));
    }

    @Test
    void textBeyondTheWindowIsRead() {
        String start = "The committee met to discuss the annual budget. ".repeat(40);
        String end = "Penguins live on the ice of Antarctica. ".repeat(40);
        assertThat(cosine(start + end, "penguins")).isGreaterThan(cosine(start, "penguins") + 0.2);
    }

    @Test
    void theRuntimeIsLoadedFromTheGivenFolder() {
        assertThat(Path.of("target/native", System.mapLibraryName("onnxruntime")))
                .isNotEmptyFile();
    }

    private static double cosine(String first, String second) {
        List<float[]> vectors = EMBEDDER.embed(List.of(first, second));
        return IntStream.range(0, 384)
                .mapToDouble(i -> vectors.get(0)[i] * vectors.get(1)[i])
                .sum();
    }
}
