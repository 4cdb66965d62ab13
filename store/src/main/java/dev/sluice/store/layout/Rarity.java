package dev.sluice.store.layout;

import dev.sluice.store.Candidates;
import dev.sluice.store.text.Keyword;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;

/// BM25 in its two factors: how rare a keyword is in a knowledge base, and how often a chunk has it.
public final class Rarity {
    /// BM25 without its rarity factor. Scores are then from 0 to under 1.
    public static final Similarity FREQUENCY = new BM25Similarity() {
        @Override
        protected float idf(long docFreq, long docCount) {
            return 1;
        }
    };

    /// With one term for each of some twenty languages, this keeps a query within Lucene's 1,024 clauses.
    private static final int MAX_KEYWORDS = 40;
    /// Rarity is reckoned as if there were this many chunks more, or every word of a lone document would count as
    /// common.
    private static final int UNSEEN_CHUNKS = 20;

    private Rarity() {}

    /// BM25's own factor for a term that so many of all chunks have.
    public static double of(long having, long all) {
        return Math.log(1 + (all - having + 0.5) / (having + 0.5));
    }

    /// @param having the chunks that have the commonest of its terms, so that a stem of a stray language does not
    ///     inflate it
    public static Candidates.Weighted weigh(Keyword keyword, long having, long chunks) {
        return new Candidates.Weighted(keyword, keyword.weight() * of(having, chunks + UNSEEN_CHUNKS), having > 0);
    }

    /// All of a short question's keywords, and of a long one's those that tell most.
    public static <T> List<T> mostTelling(List<T> all, Function<T, Candidates.Weighted> keyword) {
        return all.size() <= MAX_KEYWORDS
                ? all
                : all.stream()
                        .sorted(Comparator.comparing(keyword.andThen(one -> one.known() ? -one.weight() : 0)))
                        .limit(MAX_KEYWORDS)
                        .toList();
    }
}
