package dev.sluice.store.text;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/// Which languages a text is in, by a count of each one's commonest words. In doubt, it is in several: that costs only
/// a few more terms.
final class Votes {
    private static final int CLEAR = 3;

    private final Map<Language, Integer> votes = new EnumMap<>(Language.class);
    private final Map<Language, List<Language>> winners = new EnumMap<>(Language.class);
    private boolean accents;

    void add(Word word) {
        accents |= word.accented;
        if (word.text.length() > 1) {
            for (Language language : word.commonIn) {
                votes.merge(language, 1, Integer::sum);
            }
        }
    }

    /// The text's languages among those that the word's script is used for.
    List<Language> languagesOf(Word word) {
        return word.languages.isEmpty()
                ? List.of()
                : winners.computeIfAbsent(word.languages.getFirst(), _ -> elect(word.languages));
    }

    /// Those of the word's languages that have the most votes. English wins a tie.
    List<Language> likeliest(Word word) {
        int most = most(word.languages);
        List<Language> tied = word.languages.stream()
                .filter(language -> votes(language) == most)
                .toList();
        return tied.contains(Language.ENGLISH) ? List.of(Language.ENGLISH) : tied;
    }

    /// Whether no other language in Latin letters is likelier than English.
    boolean favourEnglish() {
        int english = votes(Language.ENGLISH);
        return english >= most(Word.of("the").languages) && (english > 0 || !accents);
    }

    /// The first language of a script is its most used, and stays in unless it is clearly beaten.
    private List<Language> elect(List<Language> rivals) {
        int most = most(rivals);
        Language usual = rivals.getFirst();
        if (most == 0 && usual == Language.ENGLISH && !accents) {
            return List.of(usual);
        }
        return rivals.stream()
                .filter(language -> votes(language) == most
                        || (most < CLEAR && accents && usual == Language.ENGLISH && votes(usual) == 0)
                        || (language == usual && (most < CLEAR || 2 * votes(usual) >= most)))
                .toList();
    }

    private int most(List<Language> rivals) {
        return rivals.stream().mapToInt(this::votes).max().orElse(0);
    }

    private int votes(Language language) {
        return votes.getOrDefault(language, 0);
    }
}
