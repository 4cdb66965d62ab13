package dev.sluice.query.answer;

import dev.sluice.core.Problem;
import dev.sluice.query.retrieval.Retrieval;
import java.util.List;

/// What there is to answer a question from.
///
/// @param relevant whether any of it bears on the question
/// @param warnings what could not be done, such as reranking
public record Evidence(Retrieval retrieval, boolean relevant, List<Problem> warnings) {}
