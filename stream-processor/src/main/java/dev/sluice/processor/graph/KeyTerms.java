package dev.sluice.processor.graph;

import dev.sluice.core.Names;
import dev.sluice.processor.graph.Token.Shape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Finds what a chunk is about among the words that are no names: short runs between function words, the more so if
/// they recur. It needs no capitals, so in Chinese or Arabic it finds the names too.
final class KeyTerms {
    private static final int MOST_WORDS = 3;
    private static final double ENOUGH = 2;
    private static final Set<String> ARTICLES = Set.of("a", "an", "the", "each", "its", "their", "our", "your", "of");

    private static final List<String> NO_PLURALS = List.of(
            "ss", "us", "is", "as", "ics", "ices", "yses", "series", "species", "news", "movies", "cookies", "caches",
            "etes");
    private static final List<String> LONG_PLURALS =
            List.of("sses", "xes", "ches", "shes", "iases", "viruses", "tuses");

    private static final class Candidate {
        final List<Integer> places = new ArrayList<>(2);
        final int words;
        double score;

        Candidate(int words) {
            this.words = words;
        }
    }

    private final Prose prose;
    private final List<Token> tokens;
    private final BitSet taken = new BitSet();
    private final Map<String, Candidate> candidates = new LinkedHashMap<>();

    private KeyTerms(Prose prose) {
        this.prose = prose;
        this.tokens = prose.tokens;
    }

    /// Every place of the best terms.
    static List<Phrase> in(Prose prose, List<Phrase> names, int limit) {
        KeyTerms terms = new KeyTerms(prose);
        names.forEach(name -> terms.taken.set(name.from(), name.to()));
        for (int start = 0, end; start < prose.tokens.size(); start = Math.max(end, start + 1)) {
            end = terms.endOfRun(start);
            terms.weigh(start, end);
        }
        return terms.best(limit);
    }

    private int endOfRun(int start) {
        int end = start;
        while (end < tokens.size()
                && isContent(end)
                && (end == start || (tokens.get(end).continues() && isCaseless(end) == isCaseless(start)))) {
            end++;
        }
        return end;
    }

    private boolean isContent(int at) {
        Token token = tokens.get(at);
        if (taken.get(at) || (prose.isFunctionWord(token) && !endsCompanyName(at))) {
            return false;
        }
        return switch (token.shape()) {
            case CASELESS -> true;
            case LOWER, CAPITAL ->
                token.length() > 2
                        && (prose.isIn(Lexicon.GERMAN)
                                ? token.shape() == Shape.CAPITAL && !token.opens()
                                : !token.lower().endsWith("ly") && !token.isOn(Lexicon.NATIONALITY));
            case UPPER, CODE, NUMBER -> false;
        };
    }

    /// A dictionary cuts a name that it lacks into single characters, the last of which may be a function word.
    private boolean endsCompanyName(int at) {
        Token next = prose.continuation(at + 1);
        return at > 0
                && next != null
                && next.isOn(Lexicon.ORGANIZATION)
                && isUnspaced(at)
                && tokens.get(at).continues()
                && tokens.get(at - 1).length() == 1
                && !prose.isFunctionWord(tokens.get(at - 1));
    }

    private void weigh(int start, int end) {
        for (int from = start; from < end; from++) {
            String text = "";
            int most = isUnspaced(from) ? MOST_WORDS + 2 : MOST_WORDS;
            for (int to = from + 1; to <= Math.min(end, from + most); to++) {
                text = to == from + 1
                        ? tokens.get(from).lower()
                        : text + " " + tokens.get(to - 1).lower();
                double worth = worth(from, to, from == start && to == end);
                if (worth > 0) {
                    int words = to - from;
                    Candidate candidate = candidates.computeIfAbsent(text, _ -> new Candidate(words));
                    candidate.places.add(from);
                    candidate.score += worth;
                }
            }
        }
    }

    /// What one occurrence counts towards [#ENOUGH].
    private double worth(int from, int to, boolean wholeRun) {
        Token first = tokens.get(from);
        Token last = tokens.get(to - 1);
        int length = last.end() - first.start();
        if (isUnspaced(from)) {
            if (length < 2 || length > 12) {
                return 0;
            }
            boolean cutOff = to - from > 1 && (first.length() == 1 || last.length() == 1);
            return wholeRun
                    ? (length > 2 ? ENOUGH + Math.min(length, 4) / 10.0 : 1.5)
                    : cutOff ? 0.7 : length > 2 ? 1.3 : 0.7;
        } else if (last.lower().endsWith("ed") && prose.isIn(Lexicon.ENGLISH)) {
            return 0;
        } else if (to - from == 1) {
            if (first.isOn(Lexicon.GENERIC) || length < (first.shape() == Shape.CASELESS ? 3 : 5)) {
                return 0;
            }
            // A German compound is what other languages say in two words.
            return prose.isIn(Lexicon.GERMAN) ? (length >= 12 ? ENOUGH : 1) : 0.7;
        } else if (!wholeRun) {
            return 1.2;
        }
        boolean nounPhrase = first.shape() == Shape.CASELESS
                || (from > 0
                        && first.continues()
                        && ARTICLES.contains(tokens.get(from - 1).lower()));
        return nounPhrase ? (to - from == 2 ? ENOUGH + 0.1 : ENOUGH) : 1.6;
    }

    private List<Phrase> best(int limit) {
        List<Candidate> ranked = candidates.values().stream()
                .filter(candidate -> candidate.score >= ENOUGH)
                .sorted(Comparator.comparingDouble(candidate -> -candidate.score))
                .toList();
        List<Phrase> found = new ArrayList<>();
        int terms = 0;
        for (int i = 0; i < ranked.size() && terms < limit; i++) {
            Candidate candidate = ranked.get(i);
            List<Integer> free = candidate.places.stream()
                    .filter(at -> taken.get(at, at + candidate.words).isEmpty())
                    .toList();
            if (candidate.score * free.size() >= ENOUGH * candidate.places.size()) {
                terms++;
                for (int at : free) {
                    taken.set(at, at + candidate.words);
                    found.add(phrase(at, at + candidate.words));
                }
            }
        }
        return found;
    }

    private Phrase phrase(int from, int to) {
        String words = prose.words(from, to);
        Token last = tokens.get(to - 1);
        if (last.shape() != Shape.CASELESS) {
            return new Phrase(
                    from,
                    to,
                    prose.isIn(Lexicon.GERMAN) ? words : singular(words.toLowerCase(Locale.ROOT)),
                    Phrase.CONCEPT);
        }
        int lists = words.length() < 3
                ? 0
                : Lexicon.listsOf(words.substring(words.length() - 1))
                        | Lexicon.listsOf(words.substring(words.length() - 2))
                        | last.lists();
        return new Phrase(
                from,
                to,
                words,
                (lists & Lexicon.ORGANIZATION) != 0
                        ? "organization"
                        : (lists & Lexicon.LOCATION) != 0 ? "location" : Phrase.CONCEPT);
    }

    /// Only the regular English plural is undone.
    private String singular(String words) {
        if (!prose.isIn(Lexicon.ENGLISH)
                || !words.endsWith("s")
                || NO_PLURALS.stream().anyMatch(words::endsWith)) {
            return words;
        } else if (words.endsWith("ies")) {
            return words.substring(0, words.length() - 3) + "y";
        }
        return words.substring(0, words.length() - (LONG_PLURALS.stream().anyMatch(words::endsWith) ? 2 : 1));
    }

    private boolean isUnspaced(int at) {
        return Names.isUnspaced(prose.text.charAt(tokens.get(at).start()));
    }

    private boolean isCaseless(int at) {
        return tokens.get(at).shape() == Shape.CASELESS;
    }
}
