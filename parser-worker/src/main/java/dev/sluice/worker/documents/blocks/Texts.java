package dev.sluice.worker.documents.blocks;

import dev.sluice.core.parsing.Block;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Tidies and measures text.
public final class Texts {
    private static final Pattern COLOUR = Pattern.compile("\\[[\\d;]{0,20}[mK]");
    private static final char ESCAPE = 0x1B;
    private static final char SOFT_HYPHEN = 0xAD;
    private static final char NO_BREAK_SPACE = 0xA0;
    private static final char BYTE_ORDER_MARK = 0xFEFF;
    private static final char REPLACEMENT = 0xFFFD;

    private Texts() {}

    /// The text with one kind of line end, ordinary spaces for unbreakable ones, and no control characters, colour
    /// codes, soft hyphens or halves of surrogate pairs.
    public static String clean(String text) {
        int at = 0;
        while (at < text.length() && isPlain(text.charAt(at))) {
            at++;
        }
        if (at == text.length()) {
            return text;
        }
        StringBuilder clean = new StringBuilder(text.length()).append(text, 0, at);
        while (at < text.length()) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            switch (c) {
                case '\r' -> clean.append(text.startsWith("\n", at) ? "" : "\n");
                case '\n', '\f', 0x0B, 0x85, 0x2028, 0x2029 -> clean.append('\n');
                case '\t' -> clean.append('\t');
                case ESCAPE -> {
                    Matcher colour = COLOUR.matcher(text).region(at, text.length());
                    at = colour.lookingAt() ? colour.end() : at;
                }
                case NO_BREAK_SPACE -> clean.append(' ');
                case SOFT_HYPHEN, BYTE_ORDER_MARK -> {}
                default ->
                    clean.appendCodePoint(
                            Character.isISOControl(c)
                                    ? ' '
                                    : Character.getType(c) == Character.SURROGATE ? REPLACEMENT : c);
            }
        }
        return clean.toString();
    }

    /// The text with each run of white space as one space, and none at its ends.
    public static String oneLine(String text) {
        StringBuilder line = new StringBuilder(text.length());
        appendFlowing(line, text);
        return line.toString().strip();
    }

    /// Appends text as a browser lays it out: a run of white space is one space, and no line begins with one.
    static void appendFlowing(StringBuilder to, CharSequence text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c > ' ' && c != NO_BREAK_SPACE) {
                to.append(c);
            } else if (!to.isEmpty() && to.charAt(to.length() - 1) > ' ') {
                to.append(' ');
            }
        }
    }

    /// The text without blank lines at its start or white space at its end. Its first line keeps its indentation if
    /// other lines follow.
    static String trimLines(String text) {
        String stripped = text.strip();
        if (stripped.indexOf('\n') < 0) {
            return stripped;
        }
        int start = text.length() - text.stripLeading().length();
        return text.substring(text.lastIndexOf('\n', start) + 1, start + stripped.length());
    }

    /// Where a block that begins at `start` should end: with a line if it can, else a sentence, else a word.
    static int blockEnd(String text, int start) {
        int end = start + Block.MAX_CHARS;
        if (end >= text.length()) {
            return text.length();
        }
        int half = end - Block.MAX_CHARS / 2;
        String tail = text.substring(half, end);
        for (String mark : List.of("\n", ". ", "。", " ", ",")) {
            int at = tail.lastIndexOf(mark);
            if (at >= 0) {
                return half + at + mark.length();
            }
        }
        return Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end;
    }

    static long utf8Length(String text) {
        long length = text.length();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            length += c < 0x80 ? 0 : c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
        }
        return length;
    }

    private static boolean isPlain(char c) {
        return c < 0x7F
                ? c >= ' ' || c == '\n' || c == '\t'
                : c > NO_BREAK_SPACE
                        && c != SOFT_HYPHEN
                        && c != 0x2028
                        && c != 0x2029
                        && c != BYTE_ORDER_MARK
                        && !Character.isSurrogate(c);
    }
}
