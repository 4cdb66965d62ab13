package dev.sluice.core;

import java.text.Normalizer;

/// Decides which spellings are one entity.
public final class Names {
    /// The longest name that the graph holds.
    public static final int MAX_CHARS = 200;

    private Names() {}

    /// What all variants of a name share: its words, without case, accents, punctuation or a leading "the". It is empty
    /// for a name that has no letter or digit.
    public static String key(String name) {
        String text = name.chars().allMatch(c -> c < 128) ? name : Normalizer.normalize(name, Normalizer.Form.NFKD);
        StringBuilder key = new StringBuilder(text.length());
        boolean gap = false;
        int last = ' ';
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            if (Character.isLetterOrDigit(c) || carriesMeaning(c, last, gap)) {
                if (gap && !key.isEmpty() && !(isUnspaced(c) && isUnspaced(last))) {
                    key.append(' ');
                }
                last = Character.toLowerCase(Character.toUpperCase(c));
                if (last == 'ß') {
                    key.append("ss");
                } else {
                    key.appendCodePoint(last);
                }
                gap = false;
            } else if (!isSilent(c) || (c == '.' && Character.isDigit(last))) {
                gap = true;
            }
        }
        return key.indexOf("the ") == 0 ? key.substring(4) : key.toString();
    }

    /// Whether a character is of a script that puts no spaces between words.
    public static boolean isUnspaced(int c) {
        return (c >= 0x0E00 && c <= 0x0EFF) // Thai and Lao
                || (c >= 0x1780 && c <= 0x17FF) // Khmer
                || (c >= 0x3005 && c <= 0x30FF && Character.isLetter(c)) // kana
                || (c >= 0x3400 && c <= 0x9FFF);
    }

    /// C, C++ and C# are three things, and outside Europe's alphabets a mark is part of the spelling.
    private static boolean carriesMeaning(int c, int last, boolean gap) {
        return (c == '+' || c == '#') ? !gap && last != ' ' : c >= 0x0900 && c < 0xFE00 && isMark(c);
    }

    private static boolean isSilent(int c) {
        return c == '.' || c == '\'' || c == '’' || isMark(c) || Character.getType(c) == Character.FORMAT;
    }

    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
