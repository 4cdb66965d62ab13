package dev.sluice.query.retrieval;

import dev.sluice.core.View;
import dev.sluice.models.Embedder;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Filter;
import dev.sluice.store.Search;
import dev.sluice.store.Store;
import dev.sluice.store.graph.Graphs;
import dev.sluice.store.text.Analysis;
import dev.sluice.store.text.Keyword;
import java.util.List;
import java.util.Optional;

/// Retrieval by keywords, vectors and the graph. Thread-safe.
public final class Retriever {
    private static final int FEWEST_CANDIDATES = 60;
    private static final int MOST_CANDIDATES = 4000;
    private static final int END_CHARS = 1500;

    private final Search search;
    private final Graphs graphs;
    private final Embedder embedder;

    public Retriever(Store store, Embedder embedder) {
        this.search = store;
        this.graphs = new Graphs(store);
        this.embedder = embedder;
    }

    /// The similarity that a hit has if it has nothing to do with the question.
    public double unrelatedCosine() {
        return embedder.unrelatedCosine();
    }

    /// At most `chunkTopK` passages, no two with the same text, with `topK` entities and `topK` relations.
    public Retrieval retrieve(View view, Filter filter, String question, Mode mode, int topK, int chunkTopK) {
        List<Keyword> keywords = Analysis.keywords(question);
        boolean readable = !embedder.englishOnly() || Analysis.isEnglish(question);
        Optional<float[]> vector =
                readable ? embedder.embedNow(List.of(ends(question))).map(List::getFirst) : Optional.empty();
        // Copies of one text can fill all the places, and then it takes a wider search to find enough others.
        for (int wanted = Math.max(FEWEST_CANDIDATES, 3 * chunkTopK); ; wanted *= 8) {
            Candidates found = search.candidates(view, filter, keywords, vector.orElse(null), wanted);
            boolean useVectors = vector.isPresent() && (!embedder.englishOnly() || foundEnglish(view, keywords, found));
            Optional<float[]> used = useVectors ? vector : Optional.empty();
            Pool pool = new Pool(search, view, keywords, used.orElse(null), found);
            Findings findings = mode == Mode.NAIVE
                    ? Findings.naive(pool, chunkTopK)
                    : graphs.read(
                            view,
                            filter,
                            graph -> Findings.withGraph(
                                    graph, pool, new Wording(question, found.keywords()), mode, topK, chunkTopK));
            if (findings.hits().size() == chunkTopK
                    || !pool.metCopies()
                    || found.chunks().size() < wanted
                    || 8 * wanted > MOST_CANDIDATES) {
                return new Retrieval(
                        question, found.keywords(), used, findings.hits(), findings.entities(), findings.relations());
            }
        }
    }

    /// One vector of many pages means nothing in particular, and takes seconds. What a long question asks is at its
    /// start or its end; its keywords are taken from all of it.
    private static String ends(String question) {
        return question.length() <= 2 * END_CHARS
                ? question
                : question.substring(0, END_CHARS) + "\n" + question.substring(question.length() - END_CHARS);
    }

    /// A few words with no "the" or "how" among them may be of any language. The text that they match best tells which.
    private boolean foundEnglish(View view, List<Keyword> keywords, Candidates found) {
        if (keywords.stream().filter(Keyword::common).count() >= 2) {
            return true;
        }
        List<ChunkKey> best = Ranking.byKeywords(found).stream()
                .limit(3)
                .filter(scored -> scored.score() > 0)
                .map(Ranking.Scored::key)
                .toList();
        return best.isEmpty()
                || search.passages(view, best).stream()
                        .anyMatch(passage -> Analysis.isEnglish(passage.chunk().text()));
    }
}
