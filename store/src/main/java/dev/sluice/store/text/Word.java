package dev.sluice.store.text;

import com.ibm.icu.lang.UScript;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/// What is known of one word. Stemming is slow and words repeat, so recent ones are kept. Thread-safe.
final class Word {
    private static final List<Language> LANGUAGES = List.of(Language.values());
    /// A word takes the place of any other with its hash. Threads may race, since a word's fields are final.
    private static final @Nullable Word[] RECENT = new Word[1 << 17];

    /// The languages that it can belong to, by its script. None, if it holds a digit or no stemmer knows its script.
    final List<Language> languages;
    /// Those in which it is one of the commonest words.
    final List<Language> commonIn;
    /// Whether it is in Latin letters, not all of them plain ones.
    final boolean accented;

    final String text;
    private final AtomicReferenceArray<@Nullable List<String>> terms;

    private Word(String text) {
        this.text = text;
        int script =
                text.chars().anyMatch(Character::isDigit) ? UScript.COMMON : UScript.getScript(text.codePointAt(0));
        this.languages =
                LANGUAGES.stream().filter(language -> language.script == script).toList();
        this.commonIn =
                languages.stream().filter(language -> language.isCommon(text)).toList();
        this.accented = script == UScript.LATIN && text.chars().anyMatch(c -> c > 127);
        this.terms = new AtomicReferenceArray<>(languages.size());
    }

    static Word of(String text) {
        int place = (text.hashCode() * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(RECENT.length - 1);
        Word word = RECENT[place];
        if (word == null || !word.text.equals(text)) {
            word = new Word(text);
            RECENT[place] = word;
        }
        return word;
    }

    /// Its terms in one of its [#languages].
    List<String> terms(Language language) {
        int index = languages.indexOf(language);
        List<String> known = terms.get(index);
        if (known == null) {
            known = language.terms(text);
            terms.set(index, known);
        }
        return known;
    }
}
