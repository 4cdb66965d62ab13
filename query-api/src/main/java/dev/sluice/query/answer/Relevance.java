package dev.sluice.query.answer;

import dev.sluice.query.retrieval.Retrieval;
import java.util.Locale;

/// Tells a passage that bears on a question from one that is merely the least far from it.
final class Relevance {
    private static final int PASSAGES_JUDGED = 6;
    private static final double BY_WORDS_ALONE = 0.15;
    private static final double BY_WORDS_AND_MEANING = 0.55;

    private Relevance() {}

    /// An entity that a user made has no passage, and counts if the question names it.
    static boolean bearsOnQuestion(Retrieval found) {
        String question = found.question().toLowerCase(Locale.ROOT);
        return found.hits().stream().limit(PASSAGES_JUDGED).anyMatch(Relevance::bearsOnQuestion)
                || found.entities().stream()
                        .anyMatch(entity -> entity.sources().isEmpty()
                                && question.contains(entity.name().toLowerCase(Locale.ROOT)));
    }

    private static boolean bearsOnQuestion(Retrieval.Hit hit) {
        return hit.similarity().isPresent()
                ? hit.coverage() + hit.similarity().getAsDouble() >= BY_WORDS_AND_MEANING
                : hit.coverage() >= BY_WORDS_ALONE;
    }
}
