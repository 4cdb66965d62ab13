package dev.sluice.query.answer;

import dev.sluice.query.retrieval.Retrieval;
import java.util.Locale;

/// Tells a passage that bears on a question from one that is merely the least far from it.
final class Relevance {
    private static final int PASSAGES_JUDGED = 6;
    private static final double BY_WORDS_ALONE = 0.2;
    private static final double BY_MEANING_ALONE = 0.45;
    private static final double BY_WORDS_AND_MEANING = 0.62;

    private static final double NARROWEST_SCALE = 0.1;

    private Relevance() {}

    /// See [Evidence#confidence].
    static double confidence(Retrieval found, double unrelated) {
        double strength = found.hits().stream()
                .limit(PASSAGES_JUDGED)
                .mapToDouble(hit -> strength(hit, unrelated))
                .reduce(0, Math::max);
        return strength * strength / (1 + strength * strength);
    }

    /// An entity that a user made has no passage, and counts if the question names it.
    static boolean bearsOnQuestion(Retrieval found, double confidence) {
        String question = found.question().toLowerCase(Locale.ROOT);
        return confidence >= 0.5
                || found.entities().stream()
                        .anyMatch(entity -> entity.sources().isEmpty()
                                && question.contains(entity.name().toLowerCase(Locale.ROOT)));
    }

    /// 1 for a passage that only just bears on the question. Each model's cosines are brought to one scale, on which
    /// unrelated texts have 0.
    private static double strength(Retrieval.Hit hit, double unrelated) {
        if (hit.similarity().isEmpty()) {
            return hit.coverage() / BY_WORDS_ALONE;
        }
        double similarity = (hit.similarity().getAsDouble() - unrelated) / Math.max(1 - unrelated, NARROWEST_SCALE);
        return Math.max(similarity / BY_MEANING_ALONE, (hit.coverage() + similarity) / BY_WORDS_AND_MEANING);
    }
}
