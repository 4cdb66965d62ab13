package dev.sluice.core;

/// Shortens texts by whole characters. Half of a surrogate pair is not Unicode, and strict readers of JSON refuse it.
public final class Texts {
    private Texts() {}

    /// At most its first so many characters.
    public static String cut(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most));
    }

    /// As [#cut], with an ellipsis after it if anything is left out.
    public static String abridged(String text, int most) {
        String start = cut(text, most);
        return start.length() == text.length() ? text : start + "…";
    }
}
