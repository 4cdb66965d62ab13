package dev.sluice.benchmarks;

import dev.sluice.models.Embedder;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.lucene.util.VectorUtil;

/// The other baseline: the built-in model alone, with an exact search over the chunks that the server made.
final class PlainVectors {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Embedded(String name, float[] vector) {}

    private final Embedder model = Benchmarks.builtInModel();
    private final Queue<Embedded> chunks = new ConcurrentLinkedQueue<>();

    PlainVectors(Target target) throws IOException {
        Measures.onAllCores(
                target.all("/documents", "documents"),
                document -> target.texts(document)
                        .forEach(text -> chunks.add(
                                new Embedded(document.path("file_path").asString(), model.embed(text)))));
    }

    List<String> search(String question) {
        float[] vector = model.embed(question);
        Map<String, Float> best = new HashMap<>();
        chunks.forEach(chunk -> best.merge(chunk.name(), VectorUtil.dotProduct(vector, chunk.vector()), Math::max));
        return best.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(10)
                .map(Map.Entry::getKey)
                .toList();
    }
}
