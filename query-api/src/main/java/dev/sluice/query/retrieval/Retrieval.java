package dev.sluice.query.retrieval;

import dev.sluice.store.Candidates;
import dev.sluice.store.Passage;
import dev.sluice.store.graph.Entity;
import dev.sluice.store.graph.Relation;
import dev.sluice.store.text.Keyword;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/// What was found for a question.
///
/// @param vector the question's, unless the model cannot judge this language
/// @param hits best first, as are the entities and relations
public record Retrieval(
        String question,
        List<Candidates.Weighted> keywords,
        Optional<float[]> vector,
        List<Hit> hits,
        List<Entity> entities,
        List<Relation> relations) {
    /// @param score from 0 to 1, against the other hits of this question
    /// @param coverage the share of the keywords' weight that is in the passage or beside it
    /// @param similarity the cosine of its vector with the question's
    public record Hit(Passage passage, double score, double coverage, OptionalDouble similarity) {
        public Hit scored(double anew) {
            return new Hit(passage, anew, coverage, similarity);
        }
    }

    public Retrieval with(List<Hit> otherHits, List<Entity> otherEntities, List<Relation> otherRelations) {
        return new Retrieval(question, keywords, vector, otherHits, otherEntities, otherRelations);
    }

    /// With each keyword's weight multiplied.
    public Retrieval weighing(ToDoubleFunction<Keyword> factor) {
        List<Candidates.Weighted> weighed = keywords.stream()
                .map(one -> new Candidates.Weighted(
                        one.keyword(), one.weight() * factor.applyAsDouble(one.keyword()), one.known()))
                .toList();
        return new Retrieval(question, weighed, vector, hits, entities, relations);
    }
}
