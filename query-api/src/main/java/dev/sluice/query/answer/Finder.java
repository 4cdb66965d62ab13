package dev.sluice.query.answer;

import dev.sluice.core.Problem;
import dev.sluice.core.View;
import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import dev.sluice.models.Reranker;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.query.retrieval.Retriever;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Gathers the evidence for a question. Thread-safe.
public final class Finder {
    /// The reranker chooses from at least this many passages.
    private static final int RERANKED = 40;

    private final Retriever retriever;
    private final Optional<Reranker> reranker;

    public Finder(Retriever retriever, Optional<Reranker> reranker) {
        this.retriever = retriever;
        this.reranker = reranker;
    }

    public Evidence find(View view, String question, List<Llm.Message> history, Question.Search search) {
        Optional<Reranker> judge = reranker.filter(_ -> search.rerank());
        int chunks = judge.isPresent() ? Math.max(RERANKED, search.chunkTopK()) : search.chunkTopK();
        String asked = Stream.of(List.of(question), search.themes(), search.names())
                .flatMap(List::stream)
                .collect(Collectors.joining("\n"));
        Retrieval found = FollowUp.retrieve(
                asked,
                history,
                text -> retriever.retrieve(view, search.filter(), text, search.mode(), search.topK(), chunks));

        List<Retrieval.Hit> hits = found.hits();
        List<Problem> warnings = new ArrayList<>();
        if (judge.isPresent() && hits.size() > 1) {
            try {
                hits = reranked(judge.get(), found);
            } catch (ModelException e) {
                warnings.add(e.problem());
            }
        }
        Retrieval fitted = Context.fit(
                found.with(hits.stream().limit(search.chunkTopK()).toList(), found.entities(), found.relations()),
                search.tokens());
        double confidence = Relevance.confidence(found, retriever.unrelatedCosine());
        return new Evidence(fitted, Relevance.bearsOnQuestion(found, confidence), confidence, warnings);
    }

    /// Some rerankers give logits, which are brought between 0 and 1.
    private static List<Retrieval.Hit> reranked(Reranker reranker, Retrieval found) {
        List<Reranker.Ranked> ranking = reranker.rank(
                found.question(),
                found.hits().stream()
                        .map(hit -> hit.passage().chunk().inContext())
                        .toList());
        boolean logits = ranking.stream().anyMatch(ranked -> ranked.score() < 0 || ranked.score() > 1);
        return ranking.stream()
                .map(ranked -> found.hits()
                        .get(ranked.index())
                        .scored(logits ? 1 / (1 + Math.exp(-ranked.score())) : ranked.score()))
                .toList();
    }
}
