package dev.sluice.query.answer;

import dev.sluice.query.retrieval.Retrieval;

/// Tells a passage that bears on a question from one that is merely the least far from it.
final class Relevance {
    private static final double BY_WORDS_ALONE = 0.15;
    private static final double BY_WORDS_AND_MEANING = 0.55;

    private Relevance() {}

    static boolean bearsOnQuestion(Retrieval.Hit hit) {
        return hit.similarity().isPresent()
                ? hit.coverage() + hit.similarity().getAsDouble() >= BY_WORDS_AND_MEANING
                : hit.coverage() >= BY_WORDS_ALONE;
    }
}
