package dev.sluice.processor.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Cuts a paragraph into pieces: sentences and lines, then runs of words where those are long, then slices where there
/// are no words. Text is cut before it is weighed, so that ordinary text is tokenized once.
///
/// Cuts fall at white space or after punctuation, where the tokenizer cuts too, so the weights of pieces add up. Slices
/// have no such promise, and never share a chunk with each other.
final class Splitter {
    /// A paragraph of up to this length is first tried whole.
    private static final int SHORT_CHARS = 400;

    private static final int RUN_CHARS = 40;
    private static final int MAX_JOINT_CHARS = 64;
    private static final String SENTENCE_ENDS = ".!?؟।";
    private static final String WIDE_SENTENCE_ENDS = "。！？";
    private static final String CLAUSE_ENDS = ",;:，；：、،";
    private static final String CLOSERS = "\"')]”’»」』）";
    private static final Set<String> ABBREVIATIONS =
            Set.of("Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "No", "Fig", "vs", "al", "cf", "ca");

    private final Scale scale;
    private final int room;
    private final List<Piece> pieces = new ArrayList<>();

    private Splitter(Scale scale, int room) {
        this.scale = scale;
        this.room = room;
    }

    /// @param text not blank, and with no white space at its end
    /// @param room the most that a piece may weigh
    static List<Piece> split(Scale scale, int room, Gap gap, String joint, String text) {
        Splitter splitter = new Splitter(scale, room);
        if (text.length() > SHORT_CHARS || !splitter.addWhole(gap, joint, text, room / 2)) {
            splitter.sentences(gap, joint, text);
        }
        return splitter.pieces;
    }

    /// How many sentences a line has.
    static int sentenceCount(String line) {
        return 1
                + (int) IntStream.range(1, line.length() - 1)
                        .filter(at -> gapAt(line, at, skipSpace(line, at)) == Gap.SENTENCE)
                        .count();
    }

    private void sentences(Gap gap, String joint, String text) {
        cut(gap, joint, text, Integer.MAX_VALUE, (before, space, sentence) -> {
            if (!addWhole(before, space, sentence, room / 2)) {
                runs(before, space, sentence);
            }
        });
    }

    private void runs(Gap gap, String joint, String sentence) {
        cut(gap, joint, sentence, Math.min(RUN_CHARS, room / 2), this::slices);
    }

    private void slices(Gap gap, String joint, String run) {
        int weight = scale.weigh(run);
        int characters = run.codePointCount(0, run.length());
        if (weight <= room || characters == 1) {
            pieces.add(new Piece(gap, joint, run, weight));
            return;
        }
        int count = Math.min(characters, Math.ceilDiv(weight, room));
        for (int slice = 0, start = 0; slice < count; slice++) {
            int end = run.offsetByCodePoints(start, (characters + slice) / count);
            slices(slice == 0 ? gap : Gap.FORCED, joint, run.substring(start, end));
            start = end;
        }
    }

    private boolean addWhole(Gap gap, String joint, String text, int limit) {
        if (text.length() > limit * Scale.MAX_CHARS_PER_TOKEN) {
            return false;
        }
        int weight = scale.weigh(text);
        return weight <= limit && pieces.add(new Piece(gap, joint, text, weight));
    }

    private interface Parts {
        void add(Gap gap, String joint, String text);
    }

    /// Cuts at the end of every sentence and line, and at lesser gaps once a part is `runChars` long. A run also ends
    /// with its clause.
    private static void cut(Gap firstGap, String firstJoint, String text, int runChars, Parts parts) {
        Gap gap = firstGap;
        String joint = firstJoint;
        int start = 0;
        for (int at = skipSpace(text, 0) + 1; at < text.length(); at++) {
            if (text.charAt(at) > ' ' && Character.isLetterOrDigit(text.charAt(at - 1))) {
                continue;
            }
            int next = skipSpace(text, at);
            Gap found = gapAt(text, at, next);
            if (found != null
                    && (found.worth > 0
                            || at - start >= runChars
                            || (found == Gap.CLAUSE && runChars < Integer.MAX_VALUE))) {
                parts.add(gap, joint, text.substring(start, at));
                gap = found;
                joint = next - at > MAX_JOINT_CHARS ? "\n" : text.substring(at, next);
                start = next;
            }
            at = next;
        }
        parts.add(gap, joint, text.substring(start));
    }

    /// What lies between `end` and `next`, which only white space parts, or null if the text must not be cut there.
    private static @Nullable Gap gapAt(String text, int end, int next) {
        if (next == text.length() || isSpace(text.charAt(end - 1)) || CLOSERS.indexOf(text.charAt(end)) >= 0) {
            return null;
        }
        int mark = end - 1;
        while (mark > 0 && end - mark < 4 && CLOSERS.indexOf(text.charAt(mark)) >= 0) {
            mark--;
        }
        char last = text.charAt(mark);
        boolean goesOn = Character.isLowerCase(text.charAt(next));
        if (text.indexOf('\n', end, next) >= 0 && (!goesOn || !isInSentence(last))) {
            return Gap.LINE;
        }
        if (WIDE_SENTENCE_ENDS.indexOf(last) >= 0
                || (next > end && !goesOn && SENTENCE_ENDS.indexOf(last) >= 0 && !isAbbreviation(text, mark))) {
            return Gap.SENTENCE;
        }
        if (next > end) {
            return CLAUSE_ENDS.indexOf(last) >= 0 || SENTENCE_ENDS.indexOf(last) >= 0 || text.charAt(end) == '\n'
                    ? Gap.CLAUSE
                    : Gap.WORD;
        }
        // With no space, an ASCII mark may be inside a number, so it is only as good as a space.
        return CLAUSE_ENDS.indexOf(last) < 0 || Character.isDigit(text.charAt(next))
                ? null
                : last < 128 ? Gap.WORD : Gap.CLAUSE;
    }

    /// Whether a line that ends so, and is followed by a small letter, was only wrapped.
    private static boolean isInSentence(char last) {
        return Character.isLetter(last) || last == ',' || last == '-';
    }

    private static boolean isAbbreviation(String text, int dot) {
        int start = dot;
        while (start > 0 && dot - start < 5 && Character.isLetter(text.charAt(start - 1))) {
            start--;
        }
        return text.charAt(dot) == '.' && (dot - start == 1 || ABBREVIATIONS.contains(text.substring(start, dot)));
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\n' || c == '\t';
    }
}
