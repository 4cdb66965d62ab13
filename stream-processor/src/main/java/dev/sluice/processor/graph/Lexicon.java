package dev.sluice.processor.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/// The lists that a word is on, as one bit each: those of `words.txt`, and the function words of many languages.
final class Lexicon {
    /// Languages in Latin letters, whose function words are other languages' names. A chunk obeys only its own.
    private static final List<String> LATIN = List.of(
            "english",
            "german",
            "french",
            "spanish",
            "italian",
            "portuguese",
            "dutch",
            "swedish",
            "danish",
            "norwegian",
            "finnish",
            "hungarian",
            "turkish",
            "czech",
            "romanian");

    private static final List<String> LISTS = List.of(
            "plain",
            "generic",
            "nationality",
            "joiner",
            "abbreviation",
            "honorific",
            "person",
            "person-cue",
            "organization",
            "location",
            "event",
            "ending",
            "chinese");

    static final int LANGUAGES = LATIN.size();
    static final int ENGLISH = 1;
    static final int GERMAN = 2;
    static final int PLAIN = list("plain");
    static final int GENERIC = list("generic");
    static final int NATIONALITY = list("nationality");
    static final int JOINER = list("joiner");
    static final int ABBREVIATION = list("abbreviation");
    static final int HONORIFIC = list("honorific");
    static final int PERSON = list("person");
    static final int PERSON_CUE = list("person-cue");
    static final int ORGANIZATION = list("organization");
    static final int LOCATION = list("location");
    static final int EVENT = list("event");
    static final int ENDING = list("ending");

    /// A function word of a language in another script.
    static final int OTHER_SCRIPT = list("chinese");

    private static final Map<String, Integer> WORDS = new HashMap<>();

    static {
        try {
            readOwn();
            for (int i = 0; i < LANGUAGES; i++) {
                add(functionWords(LATIN.get(i)), 1 << i);
            }
            for (CharArraySet words : List.of(
                    functionWords("russian"),
                    BulgarianAnalyzer.getDefaultStopSet(),
                    GreekAnalyzer.getDefaultStopSet(),
                    ArabicAnalyzer.getDefaultStopSet(),
                    PersianAnalyzer.getDefaultStopSet(),
                    HindiAnalyzer.getDefaultStopSet(),
                    BengaliAnalyzer.getDefaultStopSet(),
                    TamilAnalyzer.getDefaultStopSet(),
                    ThaiAnalyzer.getDefaultStopSet())) {
                add(words, OTHER_SCRIPT);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Lexicon() {}

    static int listsOf(String lowerCase) {
        return WORDS.getOrDefault(lowerCase, 0);
    }

    private static int list(String name) {
        return 1 << (LANGUAGES + LISTS.indexOf(name));
    }

    private static void readOwn() throws IOException {
        int list = 0;
        for (String line :
                WordlistLoader.getLines(requireNonNull(Lexicon.class.getResourceAsStream("words.txt")), UTF_8)) {
            if (line.startsWith("[")) {
                list = list(line.substring(1, line.length() - 1));
            } else {
                add(new CharArraySet(List.of(line.split(" ")), false), list);
            }
        }
    }

    private static CharArraySet functionWords(String language) throws IOException {
        return switch (language) {
            case "turkish" -> TurkishAnalyzer.getDefaultStopSet();
            case "czech" -> CzechAnalyzer.getDefaultStopSet();
            case "romanian" -> RomanianAnalyzer.getDefaultStopSet();
            default ->
                WordlistLoader.getSnowballWordSet(
                        requireNonNull(SnowballFilter.class.getResourceAsStream(language + "_stop.txt")));
        };
    }

    private static void add(CharArraySet words, int list) {
        words.forEach(word -> WORDS.merge(new String((char[]) word), list, (one, other) -> one | other));
    }
}
