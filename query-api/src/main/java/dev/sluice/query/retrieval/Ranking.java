package dev.sluice.query.retrieval;

import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/// Turns the evidence of candidates into one score each. Every list that it returns is best first.
final class Ranking {
    /// What a keyword counts when it is only in the chunk before or after, and so on outwards. A question's words
    /// often lie across a chunk's end, most of all in scripts whose chunks are short.
    private static final List<Double> NEARBY = List.of(1.0, 0.6, 0.4, 0.3);

    private static final double VECTOR_SHARE = 0.5;
    /// Unrelated texts are about this alike, or less.
    private static final double UNRELATED = 0.2;
    /// A match of less than this share of the keywords' weight is weak, even if none is better.
    private static final double WEAK = 0.12;

    private static final Comparator<Scored> BEST_FIRST = Comparator.comparingDouble(Scored::score)
            .reversed()
            .thenComparingInt(scored -> scored.key().ordinal());

    record Scored(ChunkKey key, double score, double coverage, OptionalDouble similarity) {}

    private Ranking() {}

    /// BM25, as a share of the best candidate's.
    static List<Scored> byKeywords(Candidates found) {
        Map<ChunkKey, List<Float>> matches = new HashMap<>();
        found.chunks().forEach(chunk -> matches.put(chunk.key(), chunk.matches()));
        double whole = found.keywords().stream()
                .mapToDouble(Candidates.Weighted::weight)
                .sum();
        List<Scored> scored = new ArrayList<>();
        for (Candidates.Candidate chunk : found.chunks()) {
            double[] near = matchesNear(chunk, matches);
            double score = 0;
            double covered = 0;
            for (int i = 0; i < near.length; i++) {
                double weight = found.keywords().get(i).weight();
                score += weight * near[i];
                covered += near[i] > 0 ? weight / whole : 0;
            }
            scored.add(new Scored(chunk.key(), score, covered, chunk.similarity()));
        }
        double best = scored.stream().mapToDouble(Scored::score).max().orElse(0);
        double range = Math.max(best, WEAK * whole);
        return rescored(scored, one -> range == 0 ? 0 : one.score() / range);
    }

    static List<Scored> withoutVectors(List<Scored> byKeywords) {
        return byKeywords.stream()
                .map(one -> new Scored(one.key(), one.score(), one.coverage(), OptionalDouble.empty()))
                .toList();
    }

    /// Blends in the cosines, scaled from unrelated to the best. A chunk that has no vector yet is taken to be as good
    /// by meaning as it is by keywords.
    static List<Scored> withVectors(List<Scored> byKeywords) {
        double best = byKeywords.stream()
                .mapToDouble(one -> one.similarity().orElse(0))
                .max()
                .orElse(0);
        // Where even the best cosine is low, it must not be stretched into strong evidence.
        double range = Math.max(best - UNRELATED, UNRELATED);
        return rescored(byKeywords, one -> {
            double meaning = one.similarity().isPresent()
                    ? Math.max(0, one.similarity().getAsDouble() - UNRELATED) / range
                    : one.score();
            return (1 - VECTOR_SHARE) * one.score() + VECTOR_SHARE * meaning;
        });
    }

    private static double[] matchesNear(Candidates.Candidate chunk, Map<ChunkKey, List<Float>> matches) {
        double[] best = new double[chunk.matches().size()];
        for (int step = 1 - NEARBY.size(); step < NEARBY.size(); step++) {
            List<Float> other = matches.getOrDefault(
                    new ChunkKey(chunk.key().edition(), chunk.key().ordinal() + step), List.of());
            for (int i = 0; i < other.size(); i++) {
                best[i] = Math.max(best[i], NEARBY.get(Math.abs(step)) * other.get(i));
            }
        }
        return best;
    }

    static List<Scored> rescored(List<Scored> all, ToDoubleFunction<Scored> score) {
        return all.stream()
                .map(one -> new Scored(one.key(), score.applyAsDouble(one), one.coverage(), one.similarity()))
                .sorted(BEST_FIRST)
                .toList();
    }
}
