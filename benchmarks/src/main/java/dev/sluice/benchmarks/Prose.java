package dev.sluice.benchmarks;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;

/// Made-up English-looking texts, the same for the same number. As in real ones, a few words and names are everywhere
/// and most are rare.
final class Prose {
    private static final List<String> SYLLABLES = Stream.of("b d f g k l m n p r s t v z br st".split(" "))
            .flatMap(start -> Stream.of("a e i o u an el or".split(" ")).map(end -> start + end))
            .toList();
    private static final List<String> SENTENCES = List.of(
            "N bought the w of the w from N in the w.",
            "The w and the w were made by N for a w w.",
            "It is said that N has a w with the w of N.",
            "A w w is not the same as the w that was w in the w.",
            "When the w had w, N went to N with some w.",
            "There are w in the w, and they w the w of each w.");
    private static final int WORDS = 50_000;
    private static final int NAMES = 1_000_000;

    private Prose() {}

    static String text(int number, int chars) {
        Random random = new Random(number * 0x9E3779B97F4A7C15L);
        StringBuilder text = new StringBuilder();
        for (int sentences = 1; text.length() < chars; sentences++) {
            text.append(fill(SENTENCES.get(random.nextInt(SENTENCES.size())), random));
            text.append(sentences % 6 == 0 ? "\n\n" : " ");
        }
        return text.toString();
    }

    static String question(int number) {
        return fill("What has N to do with the w of N?", new Random(~number * 0x9E3779B97F4A7C15L));
    }

    /// A different one for each number.
    static String name(int number) {
        return capital(word(number % 1_000 + 200)) + " " + capital(word(number / 1_000 + 7 * (number % 1_000) + 2_000));
    }

    private static String fill(String pattern, Random random) {
        StringJoiner words = new StringJoiner(" ");
        for (String part : pattern.split(" ")) {
            String bare = part.replaceFirst("[.,?]$", "");
            String end = part.substring(bare.length());
            words.add(
                    switch (bare) {
                        case "N" -> name(zipf(random, NAMES)) + end;
                        case "w" -> word(zipf(random, WORDS) + SYLLABLES.size()) + end;
                        default -> part;
                    });
        }
        return words.toString();
    }

    private static int zipf(Random random, int size) {
        return (int) Math.pow(size, random.nextDouble()) - 1;
    }

    private static String word(int number) {
        String last = SYLLABLES.get(number % SYLLABLES.size());
        return number < SYLLABLES.size() ? last : word(number / SYLLABLES.size()) + last;
    }

    private static String capital(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
