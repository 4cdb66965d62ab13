package dev.sluice.query.answer;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.records.Chunk;
import dev.sluice.models.Embedder;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.Candidates;
import dev.sluice.store.text.Analysis;
import dev.sluice.store.text.Keyword;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /// What is left of a quotation's rating if neither it nor its context has the question's rarest word.
    private static final double WITHOUT_RAREST = 0.85;
    /// The same for an identifier. Without that, it is likely to be about the next setting in a list.
    private static final double WITHOUT_IDENTIFIER = 0.55;

    /// @param worth what its form and its subject leave of its rating
    /// @param found the keywords in its own words, without the common ones
    private record Rated(Quote quote, double worth, double score, Set<Keyword> found) {}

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
        List<Rated> all = hits.stream()
                .flatMap(hit -> Quote.of(hit).stream())
                .map(quote -> byWords(retrieval.keywords(), quote))
                .sorted(BEST_FIRST)
                .toList();
        List<Rated> best = all.stream().limit(QUOTES_EMBEDDED).toList();
        return choose(
                retrieval.vector().map(vector -> withMeaning(best, vector)).orElse(best), all);
    }

    /// Rates by the share of the keywords' weight that the quotation has, and by its passage's score.
    private static Rated byWords(List<Candidates.Weighted> keywords, Quote quote) {
        Chunk chunk = quote.hit().passage().chunk();
        Set<String> own = terms(quote.text());
        Set<String> context =
                terms(chunk.title() + "\n" + requireNonNullElse(chunk.heading(), "") + "\n" + quote.context());
        List<Candidates.Weighted> known =
                keywords.stream().filter(Candidates.Weighted::known).toList();
        double heaviest =
                known.stream().mapToDouble(Candidates.Weighted::weight).max().orElse(0);
        double whole = known.stream().mapToDouble(Candidates.Weighted::weight).sum();
        Set<Keyword> found = new HashSet<>();
        double coverage = 0;
        double worth = quote.worth();
        for (Candidates.Weighted weighted : known) {
            Keyword keyword = weighted.keyword();
            if (!Collections.disjoint(own, keyword.terms())) {
                coverage += weighted.weight() / whole;
                found.add(keyword);
            } else if (!Collections.disjoint(context, keyword.terms())) {
                coverage += IN_CONTEXT * weighted.weight() / whole;
            } else if (keyword.isCompound() || weighted.weight() == heaviest) {
                worth = Math.min(worth, quote.worth() * (keyword.isCompound() ? WITHOUT_IDENTIFIER : WITHOUT_RAREST));
            }
        }
        found.removeIf(Keyword::common);
        return new Rated(quote, worth, worth * (coverage + quote.hit().score()), found);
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
            Rated rated = quotes.get(i);
            rerated.add(new Rated(rated.quote(), rated.worth(), rated.score() + rated.worth() * cosine, rated.found()));
        }
        rerated.sort(BEST_FIRST);
        return rerated;
    }

    /// The best, and those nearly as good. Quotations from one passage are joined, and none repeats another.
    private static List<Quote> choose(List<Rated> rated, List<Rated> all) {
        Map<Retrieval.Hit, Quote> chosen = new LinkedHashMap<>();
        for (Rated one : rated.subList(0, Math.min(rated.size(), MOST_QUOTES))) {
            String text = one.quote().text();
            if (one.score() >= NEARLY_AS_GOOD * rated.getFirst().score()
                    && chosen.values().stream().noneMatch(quote -> quote.text().contains(text))) {
                chosen.merge(one.quote().hit(), one.quote(), Quote::with);
            }
        }
        rated.stream()
                .findFirst()
                .flatMap(best -> sequel(best, all))
                .ifPresent(quote -> chosen.merge(quote.hit(), quote, Quote::with));
        return List.copyOf(chosen.values());
    }

    /// A later sentence of the same paragraph with a keyword that the best lacks. Where one sentence names a setting
    /// and another gives its default, the answer needs both.
    private static Optional<Quote> sequel(Rated best, List<Rated> all) {
        return all.stream()
                .filter(other ->
                        other.quote().goesOnFrom(best.quote()) && !best.found().containsAll(other.found()))
                .map(Rated::quote)
                .findFirst();
    }
}
