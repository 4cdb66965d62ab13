package dev.sluice.processor.graph;

import dev.sluice.core.records.Mentions.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Relates the entities that share a sentence: its first to each of the others, and each to the next.
final class Relations {
    static final int MOST = 24;

    private static final int MOST_KEYWORDS = 3;

    /// Entities with more words than this between them have little to do with each other.
    private static final int FARTHEST = 30;

    private static final Set<String> PRONOUNS = Set.of("he", "she", "it", "his", "her", "its");

    private static final Set<String> FILLERS =
            Set.of("also can may might must will shall however respectively e.g i.e etc one two three".split(" "));

    /// @param doubt those with the least are kept
    private record Pair(Phrase one, Phrase other, int from, int doubt) {}

    private Relations() {}

    /// @param phrases in the order of the text
    /// @param subject what "it" or "she" at the start of a sentence is taken for
    static List<Relation> among(Prose prose, List<Phrase> phrases, @Nullable Phrase subject) {
        List<Pair> pairs = new ArrayList<>();
        int first = 0;
        for (int at = 0; at < phrases.size(); at++) {
            Phrase phrase = phrases.get(at);
            Token word = prose.tokens.get(phrase.from());
            if (word.sentence() != prose.tokens.get(phrases.get(first).from()).sentence()) {
                first = at;
            }
            int place = at - first;
            if (subject != null && PRONOUNS.contains(prose.firstOfSentence(word).lower())) {
                pairs.add(pair(subject, phrase, phrase.from(), place + 1));
            }
            if (place > 0 && phrase.from() - phrases.get(first).to() <= FARTHEST) {
                pairs.add(pair(phrases.get(first), phrase, phrases.get(first).from(), place));
            }
            if (place > 1 && phrase.from() - phrases.get(at - 1).to() <= FARTHEST) {
                pairs.add(pair(phrases.get(at - 1), phrase, phrases.get(at - 1).from(), place + 2));
            }
        }
        pairs.sort(Comparator.comparingInt(Pair::doubt));
        Set<Set<String>> seen = new HashSet<>();
        return pairs.stream()
                .filter(pair -> !pair.one().key().equals(pair.other().key())
                        && seen.add(Set.of(pair.one().key(), pair.other().key())))
                .limit(MOST)
                .map(pair -> new Relation(
                        pair.one().name(),
                        pair.other().name(),
                        keywords(prose, pair, phrases),
                        prose.sentence(pair.from(), pair.other().to())))
                .toList();
    }

    private static Pair pair(Phrase one, Phrase other, int from, int doubt) {
        boolean names = !one.type().equals(Phrase.CONCEPT) && !other.type().equals(Phrase.CONCEPT);
        return new Pair(one, other, from, names ? doubt : doubt + 2);
    }

    /// The last few words before the second entity that say something, such as "founded".
    private static String keywords(Prose prose, Pair pair, List<Phrase> phrases) {
        int stop = phrases.stream()
                .mapToInt(Phrase::to)
                .filter(to -> to <= pair.other().from())
                .max()
                .orElse(0);
        int sentence = prose.tokens.get(pair.other().from()).sentence();
        Deque<String> words = new ArrayDeque<>();
        for (int at = pair.other().from() - 1;
                at >= stop
                        && words.size() < MOST_KEYWORDS
                        && prose.tokens.get(at).sentence() == sentence;
                at--) {
            Token token = prose.tokens.get(at);
            boolean telling =
                    !prose.isFunctionWord(token) || (token.isOn(Lexicon.PLAIN) && !FILLERS.contains(token.lower()));
            if (telling && token.shape() != Token.Shape.NUMBER && token.length() > 1) {
                words.addFirst(token.lower());
            }
        }
        return words.isEmpty() ? "related" : String.join(", ", words);
    }
}
