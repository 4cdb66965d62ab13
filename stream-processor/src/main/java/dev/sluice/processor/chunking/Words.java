package dev.sluice.processor.chunking;

import java.util.stream.Collectors;

/// Shortens and tidies text for titles, labels and rows.
final class Words {
    private Words() {}

    static String oneLine(String text) {
        if (text.indexOf('\n') < 0) {
            return text.strip();
        }
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(Collectors.joining(" "));
    }

    /// At most the first `length` characters, ending with a whole word unless that loses half of them.
    static String prefix(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        int space = text.lastIndexOf(' ', length);
        return text.substring(0, space > length / 2 ? space : boundary(text, length))
                .stripTrailing();
    }

    /// The index, or the one before it if it lies inside a surrogate pair.
    static int boundary(String text, int index) {
        return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }
}
