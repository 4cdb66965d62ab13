package dev.sluice.models;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// BERT's uncased tokenizer with the built-in model's vocabulary. Every character of every document passes through it,
/// so it is written here, without allocation or native calls, and tested against the reference implementation.
///
/// It differs in never hiding text. The reference makes one unknown token of a whole word that is over 100 characters
/// long or holds an unknown character. Here a long word is read in parts, and an unknown character stands for itself
/// alone.
public final class BuiltInTokens implements TokenCounter {
    private static final int WINDOW = 254;
    private static final int LONGEST_WORD = 100;
    /// No character decomposes into more.
    private static final int LONGEST_FORM = 8;

    private enum Role {
        SPACE,
        LETTER,
        /// Punctuation or an ideograph: a word by itself.
        SINGLE
    }

    /// How the model sees a character. `form` is in lower case, without accents, and empty if it is invisible.
    private record Letter(Role role, String form) {}

    private final Vocabulary vocabulary;
    /// Filled on demand. Threads may race to store equal, immutable values.
    private final @Nullable Letter[] letters = new Letter[Character.MAX_VALUE + 1];

    private BuiltInTokens(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    public static BuiltInTokens load() {
        return new BuiltInTokens(Vocabulary.BUILT_IN);
    }

    @Override
    public int window() {
        return WINDOW;
    }

    @Override
    public int count(CharSequence text) {
        return read(text, _ -> {});
    }

    /// The model's inputs for all of the text: as few as can be, of like length, each between its start and end marks.
    List<long[]> windows(CharSequence text) {
        LongStream.Builder tokens = LongStream.builder();
        int count = read(text, tokens::add);
        long[] ids = tokens.build().toArray();
        int parts = Math.max(1, Math.ceilDiv(count, WINDOW));
        List<long[]> windows = new ArrayList<>();
        for (int part = 0, from = 0; part < parts; part++) {
            int length = (count - from) / (parts - part);
            long[] window = new long[length + 2];
            window[0] = Vocabulary.START;
            System.arraycopy(ids, from, window, 1, length);
            window[length + 1] = Vocabulary.END;
            windows.add(window);
            from += length;
        }
        return windows;
    }

    private int read(CharSequence text, IntConsumer out) {
        char[] word = new char[LONGEST_WORD + LONGEST_FORM];
        int length = 0;
        int count = 0;
        for (int at = 0; at < text.length(); ) {
            int codePoint = Character.codePointAt(text, at);
            at += Character.charCount(codePoint);
            Letter letter = letter(codePoint);
            if (letter.role != Role.LETTER || length >= LONGEST_WORD) {
                count += vocabulary.split(word, length, out);
                length = 0;
            }
            for (int i = 0; i < letter.form.length(); i++) {
                word[length++] = letter.form.charAt(i);
            }
            if (letter.role == Role.SINGLE) {
                count += vocabulary.split(word, length, out);
                length = 0;
            }
        }
        return count + vocabulary.split(word, length, out);
    }

    private Letter letter(int codePoint) {
        if (codePoint >= letters.length) {
            return describe(codePoint);
        }
        Letter letter = letters[codePoint];
        if (letter == null) {
            letter = describe(codePoint);
            letters[codePoint] = letter;
        }
        return letter;
    }

    private static Letter describe(int codePoint) {
        if (Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint)) {
            return new Letter(Role.SPACE, "");
        }
        StringBuilder form = new StringBuilder();
        Normalizer.normalize(Character.toString(codePoint), Normalizer.Form.NFD)
                .codePoints()
                .filter(BuiltInTokens::isVisible)
                .forEach(part -> form.appendCodePoint(Character.toLowerCase(part)));
        boolean single = !form.isEmpty() && standsAlone(form.codePointAt(0));
        return new Letter(single ? Role.SINGLE : Role.LETTER, form.toString());
    }

    private static boolean isVisible(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.NON_SPACING_MARK, Character.CONTROL, Character.FORMAT -> false;
            default -> true;
        };
    }

    private static boolean standsAlone(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> codePoint < 128 ? !Character.isLetterOrDigit(codePoint) : Character.isIdeographic(codePoint);
        };
    }
}
