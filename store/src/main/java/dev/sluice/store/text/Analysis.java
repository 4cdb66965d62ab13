package dev.sluice.store.text;

import com.ibm.icu.lang.UScript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A text is indexed by the stems of the language that it seems to be in. A question is too short to tell, so it is
/// searched by the stems of every language.
public final class Analysis {
    private static final double COMMON_WEIGHT = 0.1;
    /// Accents are folded out of stems, as people leave them out. A word that has them is also indexed as it is
    /// spelled, and this share of its weight rests on that.
    private static final double SPELLING_SHARE = 0.4;

    private static final Pattern COMMON_CHINESE = Pattern.compile(".*[什么麼哪谁誰吗嗎呢怎].*|[的是了]|多少|如何");

    private Analysis() {}

    /// The text's index terms. Those in one inner list stand for the same word, and count once in the text's length.
    public static List<List<String>> terms(String text) {
        List<List<String>> terms = new ArrayList<>();
        List<Word> words = new ArrayList<>();
        Votes votes = new Votes();
        for (Piece piece : Splitter.split(text)) {
            if (piece.kind() == Piece.Kind.WORD) {
                Word word = Word.of(piece.text());
                votes.add(word);
                words.add(word);
            } else {
                terms.add(List.of(literal(piece)));
            }
        }
        for (Word word : words) {
            List<String> stems = stems(word, votes.languagesOf(word));
            terms.add(
                    word.accented
                            ? Stream.concat(stems.stream(), Stream.of(spelled(word)))
                                    .toList()
                            : stems);
        }
        return terms;
    }

    /// What a question asks for, each thing once, in the question's order.
    public static List<Keyword> keywords(String question) {
        List<Piece> pieces = Splitter.split(question);
        Votes votes = votes(pieces);
        Set<String> capitals = wordsInCapitals(question);
        List<Keyword> keywords = new ArrayList<>();
        for (Piece piece : new LinkedHashSet<>(pieces)) {
            String text = piece.text();
            if (piece.kind() != Piece.Kind.WORD) {
                boolean common = COMMON_CHINESE.matcher(text).matches();
                keywords.add(keyword(text, List.of(literal(piece)), piece.kind().weight, common));
                continue;
            }
            Word word = Word.of(text);
            boolean common = !capitals.contains(text) && !Collections.disjoint(word.commonIn, votes.likeliest(word));
            keywords.add(keyword(text, stems(word, word.languages), word.accented ? 1 - SPELLING_SHARE : 1, common));
            if (word.accented) {
                keywords.add(keyword(text, List.of(spelled(word)), SPELLING_SHARE, common));
            }
        }
        return keywords;
    }

    /// Whether the text is mostly in Latin letters, and in no likelier language than English.
    public static boolean isEnglish(String text) {
        long latin = text.codePoints()
                .filter(c -> UScript.getScript(c) == UScript.LATIN)
                .count();
        long letters = text.codePoints().filter(Character::isLetter).count();
        return 5 * latin >= 4 * letters && votes(Splitter.split(text)).favourEnglish();
    }

    private static Keyword keyword(String text, List<String> terms, double weight, boolean common) {
        return new Keyword(text, terms, common ? weight * COMMON_WEIGHT : weight, common);
    }

    private static Votes votes(List<Piece> pieces) {
        Votes votes = new Votes();
        pieces.stream()
                .filter(piece -> piece.kind() == Piece.Kind.WORD)
                .forEach(piece -> votes.add(Word.of(piece.text())));
        return votes;
    }

    /// WHO, IT and US are no common words, unless the whole question is in capitals.
    private static Set<String> wordsInCapitals(String question) {
        return question.chars().noneMatch(Character::isLowerCase)
                ? Set.of()
                : Stream.of(question.split("\\P{L}+"))
                        .filter(word -> word.length() > 1 && word.chars().allMatch(Character::isUpperCase))
                        .map(word -> word.toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet());
    }

    private static List<String> stems(Word word, List<Language> languages) {
        return switch (languages.size()) {
            case 0 -> List.of(spelled(word));
            case 1 -> word.terms(languages.getFirst());
            default ->
                languages.stream()
                        .flatMap(language -> word.terms(language).stream())
                        .toList();
        };
    }

    private static String spelled(Word word) {
        return "=" + word.text;
    }

    private static String literal(Piece piece) {
        return "+" + piece.text();
    }
}
