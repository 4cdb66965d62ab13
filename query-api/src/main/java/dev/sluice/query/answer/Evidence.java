package dev.sluice.query.answer;

import dev.sluice.core.Problem;
import dev.sluice.query.retrieval.Retrieval;
import java.util.List;

/// What there is to answer a question from.
///
/// @param relevant whether any of it bears on the question
/// @param confidence from 0 to under 1, how well the best passage does, on a scale that is the same for all questions.
///     From 0.5 it bears on the question
/// @param warnings what could not be done, such as reranking
public record Evidence(Retrieval retrieval, boolean relevant, double confidence, List<Problem> warnings) {
    /// A hit's own score only compares it with the others. This one keeps their order, and can be held to a threshold.
    public double score(Retrieval.Hit hit) {
        double best = retrieval.hits().getFirst().score();
        return best == 0 ? 0 : Math.round(1000 * confidence * hit.score() / best) / 1000.0;
    }
}
