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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// Answers by quoting. Thread-safe.
final class Quoter {
    private static final int PASSAGES_READ = 6;
    private static final int QUOTES_EMBEDDED = 8;
    private static final int MOST_QUOTES = 3;
    /// A further quotation must be this near to the best.
    private static final double NEARLY_AS_GOOD = 0.88;
    /// What a keyword counts when it is not in the quotation, but earlier in its paragraph or in the headings above it.
    private static final double IN_CONTEXT = 0.5;

    /// What is left of a quotation's rating if neither it nor its context has the question's rarest word: it is then
    /// likely to be about something else, such as the next setting in a list.
    private static final double OFF_THE_SUBJECT = 0.6;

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
                terms(chunk.title() + "\n" + requireNonNullElse(chunk.heading(), "") + "\n" + quote.context());
        double covered = 0;
        double heaviestFound = 0;
        double heaviestMissed = 0;
        double whole = Double.MIN_NORMAL;
        for (Candidates.Weighted keyword : keywords) {
            List<String> terms = keyword.keyword().terms();
            double share =
                    !Collections.disjoint(own, terms) ? 1 : !Collections.disjoint(context, terms) ? IN_CONTEXT : 0;
            covered += share * keyword.weight();
            whole += keyword.known() ? keyword.weight() : 0;
            if (share > 0) {
                heaviestFound = Math.max(heaviestFound, keyword.weight());
            } else if (keyword.known()) {
                heaviestMissed = Math.max(heaviestMissed, keyword.weight());
            }
        }
        return covered / whole * (heaviestMissed > heaviestFound ? OFF_THE_SUBJECT : 1);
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

    /// The best, and those nearly as good. Quotations from one passage are joined, and none repeats another.
    private static List<Quote> choose(List<Rated> rated) {
        Map<Retrieval.Hit, Quote> chosen = new LinkedHashMap<>();
        for (Rated one : rated.subList(0, Math.min(rated.size(), MOST_QUOTES))) {
            String text = one.quote().text();
            if (one.score() >= NEARLY_AS_GOOD * rated.getFirst().score()
                    && chosen.values().stream().noneMatch(quote -> quote.text().contains(text))) {
                chosen.merge(one.quote().hit(), one.quote(), Quote::with);
            }
        }
        return List.copyOf(chosen.values());
    }
}
