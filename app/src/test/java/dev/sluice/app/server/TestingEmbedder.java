package dev.sluice.app.server;

import dev.sluice.models.Embedder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Semaphore;

/// Records what it is given, and can be held back.
record TestingEmbedder(String id, List<String> texts, Semaphore permits) implements Embedder {
    TestingEmbedder(String id) {
        this(id, Collections.synchronizedList(new ArrayList<>()), new Semaphore(1_000_000));
    }

    @Override
    public boolean englishOnly() {
        return false;
    }

    @Override
    public List<float[]> embed(List<String> some) {
        permits.acquireUninterruptibly(some.size());
        texts.addAll(some);
        return some.stream().map(TestingEmbedder::vector).toList();
    }

    /// A probe at the start is neither held back nor recorded.
    @Override
    public Optional<List<float[]>> embedNow(List<String> some) {
        return Optional.of(some.stream().map(TestingEmbedder::vector).toList());
    }

    private static float[] vector(String text) {
        Random random = new Random(text.hashCode());
        float[] vector = new float[16];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = random.nextBoolean() ? 0.25f : -0.25f;
        }
        return vector;
    }
}
