package dev.sluice.store.text;

import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.util.ULocale;
import dev.sluice.core.Ids;
import java.util.ArrayList;
import java.util.List;

/// Cuts a text into [Piece]s, in lower case and in one Unicode form.
final class Splitter {
    private static final Normalizer2 FOLD_CASE = Normalizer2.getNFKCCasefoldInstance();
    private static final String JOINERS = "_.-:/";
    private static final int LONGEST_WORD = 64;

    /// How a script separates its words.
    private enum Spacing {
        NOT_A_LETTER,
        SPACES,
        /// It does not, or glues endings on, and its characters carry meaning.
        CHARACTERS,
        /// It does not, and a dictionary must.
        DICTIONARY
    }

    private final String text;
    private final List<Piece> pieces = new ArrayList<>();

    private Splitter(String text) {
        // Folding leaves the dot of the Turkish capital İ on a letter that has one already.
        this.text = FOLD_CASE.normalize(text).replace("i\u0307", "i");
    }

    static List<Piece> split(String text) {
        Splitter splitter = new Splitter(text);
        splitter.readRuns();
        return splitter.pieces;
    }

    private void readRuns() {
        String previous = "";
        int previousEnd = -2;
        for (int start = 0, end; start < text.length(); start = end) {
            Spacing spacing = spacing(text.codePointAt(start), Spacing.NOT_A_LETTER);
            end = endOfRun(start, spacing);
            switch (spacing) {
                case NOT_A_LETTER -> {}
                case CHARACTERS -> readCharacters(start, end);
                case DICTIONARY -> readByDictionary(text.substring(start, end));
                case SPACES -> {
                    String word = bounded(text.substring(start, end));
                    add(Piece.Kind.WORD, word);
                    if (start == previousEnd + 1 && JOINERS.indexOf(text.charAt(previousEnd)) >= 0) {
                        add(Piece.Kind.COMPOUND, previous + "_" + word);
                    }
                    if (text.startsWith("++", end) || (word.length() == 1 && text.startsWith("#", end))) {
                        add(Piece.Kind.COMPOUND, word + text.charAt(end));
                    }
                    previous = word;
                    previousEnd = end;
                }
            }
        }
    }

    private int endOfRun(int start, Spacing spacing) {
        int end = start;
        while (end < text.length()) {
            int codePoint = text.codePointAt(end);
            if (spacing(codePoint, spacing) != spacing) {
                break;
            }
            end += Character.charCount(codePoint);
        }
        return end;
    }

    private void readCharacters(int start, int end) {
        for (int at = start, next; at < end; at = next) {
            next = text.offsetByCodePoints(at, 1);
            int script = UScript.getScript(text.codePointAt(at));
            // One kana is a sound, not a meaning.
            if (script == UScript.HAN || script == UScript.HANGUL || end - start == 1) {
                add(Piece.Kind.CHARACTER, text.substring(at, next));
            }
            if (next < end) {
                add(Piece.Kind.PAIR, text.substring(at, text.offsetByCodePoints(next, 1)));
            }
        }
    }

    private void readByDictionary(String run) {
        BreakIterator words = BreakIterator.getWordInstance(ULocale.ROOT);
        words.setText(run);
        for (int start = 0, end = words.next(); end != BreakIterator.DONE; start = end, end = words.next()) {
            add(Piece.Kind.WORD, bounded(run.substring(start, end)));
        }
        for (int at = 0; at + 3 <= run.length(); at++) {
            add(Piece.Kind.TRIPLE, run.substring(at, at + 3));
        }
    }

    private void add(Piece.Kind kind, String piece) {
        pieces.add(new Piece(kind, piece));
    }

    /// A word of any length stays findable, and fits an index.
    private static String bounded(String word) {
        return word.length() <= LONGEST_WORD ? word : Ids.hash(word);
    }

    private static Spacing spacing(int codePoint, Spacing before) {
        if (codePoint < 128) {
            boolean letter = (codePoint >= 'a' && codePoint <= 'z') || (codePoint >= '0' && codePoint <= '9');
            return letter ? Spacing.SPACES : Spacing.NOT_A_LETTER;
        }
        if (!Character.isLetterOrDigit(codePoint) && !Character.isIdeographic(codePoint)) {
            int type = Character.getType(codePoint);
            boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
            return mark ? before : Spacing.NOT_A_LETTER;
        }
        return switch (UScript.getScript(codePoint)) {
            case UScript.HAN, UScript.HIRAGANA, UScript.KATAKANA, UScript.HANGUL -> Spacing.CHARACTERS;
            case UScript.THAI, UScript.LAO, UScript.KHMER, UScript.MYANMAR -> Spacing.DICTIONARY;
            default -> codePoint == 'ー' ? Spacing.CHARACTERS : Spacing.SPACES;
        };
    }
}
