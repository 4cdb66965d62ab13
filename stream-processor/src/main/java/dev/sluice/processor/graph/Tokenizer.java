package dev.sluice.processor.graph;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dev.sluice.core.Names;
import dev.sluice.processor.graph.Token.Gap;
import dev.sluice.processor.graph.Token.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Cuts a text into words and sentences, in one pass.
final class Tokenizer {
    private static final String INSIDE_WORDS = "-_.'’";
    private static final String OPENERS = ":\"“„«`|•*>[—";

    /// A line this long that ends with no punctuation was wrapped.
    private static final int WRAPPED_LINE = 55;

    private final String text;
    private final List<Token> tokens = new ArrayList<>();
    private @Nullable BreakIterator dictionary;
    private int sentence = -1;
    private int lineStart;
    private boolean cells;

    private Tokenizer(String text) {
        this.text = text;
    }

    static List<Token> tokens(String text) {
        Tokenizer tokenizer = new Tokenizer(text);
        for (int at = 0; at < text.length(); ) {
            char c = text.charAt(at);
            at = Names.isUnspaced(c)
                    ? tokenizer.readUnspaced(at)
                    : Character.isLetterOrDigit(c) ? tokenizer.readWord(at) : at + 1;
        }
        return tokenizer.tokens;
    }

    private int readUnspaced(int start) {
        int end = start;
        while (end < text.length() && Names.isUnspaced(text.charAt(end))) {
            end++;
        }
        if (dictionary == null) {
            dictionary = BreakIterator.getWordInstance(ULocale.ROOT);
        }
        dictionary.setText(text.substring(start, end));
        for (int from = 0, to = dictionary.next(); to != BreakIterator.DONE; from = to, to = dictionary.next()) {
            add(start + from, start + to, Shape.CASELESS);
        }
        return end;
    }

    private int readWord(int start) {
        if (Character.isLowerCase(text.charAt(start)) && isApostrophe(start + 1) && isInWord(start + 3)) {
            return start + 2; // An elided article, as in French.
        }
        int end = start;
        while (isInWord(end) || (isInWord(end + 1) && joins(end))) {
            end++;
        }
        if (text.startsWith("++", end)) {
            end += 2;
        } else if (end == start + 1 && text.startsWith("#", end)) {
            end++;
        }
        boolean possessive = end - start > 2 && isApostrophe(end - 2) && text.charAt(end - 1) == 's';
        int stem = possessive ? end - 2 : end;
        add(start, stem, shape(start, stem));
        return end;
    }

    private boolean isApostrophe(int at) {
        return text.startsWith("'", at) || text.startsWith("’", at);
    }

    private boolean isInWord(int at) {
        if (at >= text.length()) {
            return false;
        }
        char c = text.charAt(at);
        return c < 0x300 ? Character.isLetterOrDigit(c) : !Names.isUnspaced(c) && Character.isUnicodeIdentifierPart(c);
    }

    /// A full stop between a small letter and a capital has lost its space.
    private boolean joins(int at) {
        char c = text.charAt(at);
        return INSIDE_WORDS.indexOf(c) >= 0
                && !(c == '.'
                        && Character.isLowerCase(text.charAt(at - 1))
                        && Character.isUpperCase(text.charAt(at + 1)));
    }

    private Shape shape(int start, int end) {
        int upper = 0;
        int lower = 0;
        int digits = 0;
        boolean joined = false;
        for (int at = start; at < end; at++) {
            char c = text.charAt(at);
            upper += Character.isUpperCase(c) ? 1 : 0;
            lower += Character.isLowerCase(c) ? 1 : 0;
            digits += Character.isDigit(c) ? 1 : 0;
            joined |= c == '_' || (c == '.' && end - start > 4);
        }
        char first = text.charAt(start);
        if (Character.isDigit(first)) {
            return Shape.NUMBER;
        } else if (upper + lower == 0) {
            return Shape.CASELESS;
        } else if (joined || digits > 0 || (upper > 0 && !Character.isUpperCase(first))) {
            return Shape.CODE;
        }
        return upper == 0 ? Shape.LOWER : lower == 0 && end - start > 1 ? Shape.UPPER : Shape.CAPITAL;
    }

    private void add(int start, int end, Shape shape) {
        String lower = text.substring(start, end).toLowerCase(Locale.ROOT);
        int lists = Lexicon.listsOf(lower);
        Gap gap = tokens.isEmpty() ? Gap.SENTENCE : gap(tokens.getLast(), start, shape, lists);
        sentence += gap == Gap.SENTENCE ? 1 : 0;
        // Japanese writes its grammar in hiragana.
        boolean grammar = text.charAt(end - 1) >= 'ぁ' && text.charAt(end - 1) <= 'ゟ';
        tokens.add(new Token(start, end, lower, shape, gap, grammar ? lists | Lexicon.OTHER_SCRIPT : lists, sentence));
    }

    private Gap gap(Token last, int start, Shape shape, int lists) {
        Gap gap = start - last.end() > 3 ? Gap.PUNCTUATION : Gap.SPACE;
        for (int at = last.end(); at < start; at++) {
            char c = text.charAt(at);
            Gap here = switch (c) {
                case ' ', '\u00a0', '&', '·', '・' -> Gap.SPACE;
                case '-' -> at == last.end() ? Gap.SPACE : Gap.OPENING;
                case '\n' -> lineBreak(at, shape);
                case '。', '！', '？', '।', '؟' -> Gap.SENTENCE;
                case '!', '?' -> shape == Shape.LOWER ? Gap.PUNCTUATION : Gap.SENTENCE;
                case '.' -> fullStop(last, at, shape, lists);
                default -> OPENERS.indexOf(c) >= 0 || c == '\t' ? Gap.OPENING : Gap.PUNCTUATION;
            };
            cells |= c == '|';
            gap = here.compareTo(gap) > 0 ? here : gap;
        }
        return gap;
    }

    private Gap lineBreak(int at, Shape next) {
        boolean wrapped = !cells && at > lineStart && (next == Shape.LOWER || at - lineStart >= WRAPPED_LINE);
        lineStart = at + 1;
        cells = false;
        return wrapped ? Gap.SPACE : Gap.SENTENCE;
    }

    private Gap fullStop(Token last, int at, Shape next, int nextLists) {
        if (next == Shape.LOWER || (Character.isLetterOrDigit(text.charAt(at + 1)) && last.shape() != Shape.LOWER)) {
            return Gap.PUNCTUATION;
        }
        boolean initial =
                Character.isUpperCase(text.charAt(at - 1)) && (last.length() == 1 || text.charAt(at - 2) == '.');
        boolean goesOn = last.isOn(Lexicon.ABBREVIATION)
                || (initial && (text.startsWith(".", at + 3) || (nextLists & (Lexicon.ENGLISH | Lexicon.PLAIN)) == 0));
        return at == last.end() && goesOn ? Gap.SPACE : Gap.SENTENCE;
    }
}
