package dev.sluice.query.retrieval;

import dev.sluice.core.Names;
import dev.sluice.store.Candidates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A question as the graph reads it: the names that it may hold, and how much of it a name or a sentence accounts for.
final class Wording {
    private static final int LONGEST_NAME = 12;
    private static final int MOST_WORDS = 80;

    /// Words are compared by their beginnings, since a sentence seldom has the question's form of a verb.
    private static final int STEM = 5;

    private static final Pattern POSSESSIVE = Pattern.compile("['’][sS]\\b");

    private final String key;
    private final String keyWithoutPossessives;
    private final Map<String, Double> shares = new HashMap<>();
    private final Set<String> capitalised = new HashSet<>();

    Wording(String question, List<Candidates.Weighted> keywords) {
        String plain = POSSESSIVE.matcher(question).replaceAll("");
        this.key = Names.key(question);
        this.keyWithoutPossessives = Names.key(plain);
        double whole =
                keywords.stream().mapToDouble(Candidates.Weighted::weight).sum();
        keywords.stream()
                .filter(one -> !one.keyword().common())
                .forEach(one -> shares.merge(Names.key(one.keyword().text()), one.weight() / whole, Double::sum));
        shares.remove("");
        Stream.of(plain.strip().split("\\s+"))
                .skip(1)
                .filter(word -> word.chars().anyMatch(Character::isUpperCase))
                .forEach(word -> capitalised.addAll(List.of(Names.key(word).split(" "))));
    }

    /// The key of every run of words that could be a name.
    Set<String> phrases() {
        Set<String> phrases = runs(keyWithoutPossessives, 1);
        phrases.addAll(runs(key, 1));
        return phrases;
    }

    /// The runs of at least so many words in a key. Where words are not spaced, each character is one.
    static Set<String> runs(String key, int fewestWords) {
        List<Integer> starts = new ArrayList<>();
        for (int at = 0; at < key.length() && starts.size() <= MOST_WORDS; at++) {
            if (key.charAt(at) != ' ' && (at == 0 || isBoundary(key, at))) {
                starts.add(at);
            }
        }
        if (starts.size() <= MOST_WORDS) {
            starts.add(key.length());
        }
        Set<String> runs = new LinkedHashSet<>();
        for (int from = 0; from < starts.size(); from++) {
            for (int to = from + fewestWords; to < Math.min(starts.size(), from + LONGEST_NAME + 1); to++) {
                runs.add(key.substring(starts.get(from), starts.get(to)).strip());
            }
        }
        return runs;
    }

    /// Whether one key is a run of the other's words.
    static boolean holds(String key, String part) {
        for (int at = key.indexOf(part); at >= 0; at = key.indexOf(part, at + 1)) {
            int end = at + part.length();
            if ((at == 0 || isBoundary(key, at)) && (end == key.length() || isBoundary(key, end))) {
                return true;
            }
        }
        return false;
    }

    boolean names(String entity) {
        return holds(keyWithoutPossessives, entity) || holds(key, entity);
    }

    /// Whether the question writes this as a name. One that has no capitals to go by may mean any phrase as one.
    boolean marks(String entity) {
        List<String> words = List.of(entity.split(" "));
        return capitalised.isEmpty()
                ? words.size() > 1
                : capitalised.contains(words.getFirst()) || capitalised.contains(words.getLast());
    }

    /// The share of the question's weight that lies in an entity's words.
    double shareOf(String entity) {
        return share(word -> holds(entity, word));
    }

    /// The share of the question's weight that a text has.
    double shareIn(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return share(word -> lower.contains(word.substring(0, Math.min(STEM, word.length()))));
    }

    private double share(Predicate<String> found) {
        double sum = 0;
        for (Map.Entry<String, Double> word : shares.entrySet()) {
            sum += found.test(word.getKey()) ? word.getValue() : 0;
        }
        return sum;
    }

    private static boolean isBoundary(String key, int at) {
        char before = key.charAt(at - 1);
        char here = key.charAt(at);
        return before == ' ' || here == ' ' || Names.isUnspaced(before) || Names.isUnspaced(here);
    }
}
