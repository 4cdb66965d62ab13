package dev.sluice.query.answer;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.records.Chunk;
import dev.sluice.models.Embedder;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.Candidates;
import dev.sluice.store.text.Analysis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/// Answers by quoting. Thread-safe.
final class Quoter {
    private static final int PASSAGES_READ = 6;
    private static final int QUOTES_EMBEDDED = 8;
    private static final int MOST_QUOTES = 3;
    /// A further quotation must be this near to the best.
    private static final double NEARLY_AS_GOOD = 0.85;
    /// What a keyword counts when it is not in the quotation, but in the sentence before it or the headings above it.
    private static final double IN_CONTEXT = 0.5;

    private record Rated(Quote quote, double score) {}

    private static final Comparator<Rated> BEST_FIRST =
            Comparator.comparingDouble(Rated::score).reversed();

    private final Embedder embedder;

    Quoter(Embedder embedder) {
        this.embedder = embedder;
    }

    /// The best, none of which repeats another.
    List<Quote> quotes(Retrieval retrieval) {
        List<Retrieval.Hit> hits =
                retrieval.hits().stream().limit(PASSAGES_READ).toList();
        List<Rated> byWords = hits.stream()
                .flatMap(hit -> Quote.of(hit).stream())
                .map(quote -> new Rated(
                        quote,
                        quote.worth()
                                * (coverage(retrieval.keywords(), quote)
                                        + quote.hit().score())))
                .sorted(BEST_FIRST)
                .limit(QUOTES_EMBEDDED)
                .toList();
        return choose(
                retrieval.vector().map(vector -> withMeaning(byWords, vector)).orElse(byWords));
    }

    /// The share of the keywords' weight that the quotation has.
    private static double coverage(List<Candidates.Weighted> keywords, Quote quote) {
        Chunk chunk = quote.hit().passage().chunk();
        Set<String> own = terms(quote.text());
        Set<String> context =
                terms(chunk.title() + "\n" + requireNonNullElse(chunk.heading(), "") + "\n" + quote.before());
        double covered = 0;
        double whole = Double.MIN_NORMAL;
        for (Candidates.Weighted keyword : keywords) {
            List<String> terms = keyword.keyword().terms();
            double share =
                    !Collections.disjoint(own, terms) ? 1 : !Collections.disjoint(context, terms) ? IN_CONTEXT : 0;
            covered += share * keyword.weight();
            whole += keyword.known() ? keyword.weight() : 0;
        }
        return covered / whole;
    }

    static Set<String> terms(String text) {
        return Analysis.terms(text).stream().flatMap(List::stream).collect(Collectors.toSet());
    }

    private List<Rated> withMeaning(List<Rated> quotes, float[] question) {
        List<float[]> vectors = embedder.embedNow(
                        quotes.stream().map(rated -> rated.quote().text()).toList())
                .orElse(List.of());
        if (vectors.isEmpty()) {
            return quotes;
        }
        List<Rated> rerated = new ArrayList<>();
        for (int i = 0; i < quotes.size(); i++) {
            double cosine = Embedder.cosine(question, vectors.get(i));
            Quote quote = quotes.get(i).quote();
            rerated.add(new Rated(quote, quotes.get(i).score() + quote.worth() * cosine));
        }
        rerated.sort(BEST_FIRST);
        return rerated;
    }

    private static List<Quote> choose(List<Rated> rated) {
        List<Quote> chosen = new ArrayList<>();
        for (Rated one : rated) {
            boolean good = chosen.isEmpty()
                    || one.score() >= NEARLY_AS_GOOD * rated.getFirst().score();
            if (good && chosen.size() < MOST_QUOTES && chosen.stream().noneMatch(one.quote()::overlaps)) {
                chosen.add(one.quote());
            }
        }
        return chosen;
    }
}
