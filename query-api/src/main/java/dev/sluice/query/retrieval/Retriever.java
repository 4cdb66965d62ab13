package dev.sluice.query.retrieval;

import dev.sluice.core.View;
import dev.sluice.models.Embedder;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Filter;
import dev.sluice.store.Search;
import dev.sluice.store.text.Analysis;
import dev.sluice.store.text.Keyword;
import java.util.List;
import java.util.Optional;

/// Retrieval by keywords and vectors together. Thread-safe.
public final class Retriever {
    private static final int FEWEST_CANDIDATES = 60;
    private static final int MOST_CANDIDATES = 4000;

    private final Search search;
    private final Embedder embedder;

    public Retriever(Search search, Embedder embedder) {
        this.search = search;
        this.embedder = embedder;
    }

    /// At most `chunkTopK` passages, `topK` entities and `topK` relations.
    public Retrieval retrieve(View view, Filter filter, String question, Mode mode, int topK, int chunkTopK) {
        return retrieve(view, filter, question, chunkTopK);
    }

    /// At most `limit` passages, no two with the same text.
    public Retrieval retrieve(View view, Filter filter, String question, int limit) {
        List<Keyword> keywords = Analysis.keywords(question);
        boolean readable = !embedder.englishOnly() || Analysis.isEnglish(question);
        Optional<float[]> vector =
                readable ? embedder.embedNow(List.of(question)).map(List::getFirst) : Optional.empty();
        // Copies of one text can fill all the places, and then it takes a wider search to find enough others.
        for (int wanted = Math.max(FEWEST_CANDIDATES, 3 * limit); ; wanted *= 8) {
            Candidates found = search.candidates(view, filter, keywords, vector.orElse(null), wanted);
            List<Ranking.Scored> byKeywords = Ranking.byKeywords(found);
            boolean useVectors =
                    vector.isPresent() && (!embedder.englishOnly() || foundEnglish(view, keywords, byKeywords));
            List<Ranking.Scored> ranked =
                    useVectors ? Ranking.withVectors(byKeywords) : Ranking.withoutVectors(byKeywords);
            List<Retrieval.Hit> hits = Selection.pick(ranked, limit, keys -> search.passages(view, keys));
            if (hits.size() == limit || ranked.size() < wanted || 8 * wanted > MOST_CANDIDATES) {
                return new Retrieval(
                        question, found.keywords(), useVectors ? vector : Optional.empty(), hits, List.of(), List.of());
            }
        }
    }

    /// A few words with no "the" or "how" among them may be of any language. The text that they match best tells which.
    private boolean foundEnglish(View view, List<Keyword> keywords, List<Ranking.Scored> byKeywords) {
        if (keywords.stream().filter(Keyword::common).count() >= 2) {
            return true;
        }
        List<ChunkKey> best = byKeywords.stream()
                .limit(3)
                .filter(scored -> scored.score() > 0)
                .map(Ranking.Scored::key)
                .toList();
        return best.isEmpty()
                || search.passages(view, best).stream()
                        .anyMatch(passage -> Analysis.isEnglish(passage.chunk().text()));
    }
}
