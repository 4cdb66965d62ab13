package dev.sluice.worker.documents.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Chooses the bytes that Tika is shown to tell a file's charset: the start, where a charset is declared, and then the
/// words that are not ASCII. Left to itself, Tika misses an accent that comes after the first kilobytes, and gives up
/// on text that repeats itself, as logs and tables do.
final class CharsetSample {
    private static final int START_BYTES = 2048;
    private static final int MAX_BYTES = 4096;
    private static final int MAX_REPEATS = 8;
    private static final int BUFFER_BYTES = 16_384;
    /// How far the search goes on after the first such word.
    private static final int SEARCH_BYTES = 1 << 20;

    /// Tika judges UTF-16 by this many bytes, and takes an unbroken run of Shift_JIS for it.
    private static final String PADDING = " ".repeat(512);

    /// A file with a byte order mark, or with the zeros of wide characters, is shown as it is.
    private static final List<String> MARKS = List.of("\u00ef\u00bb\u00bf", "\u00ff\u00fe", "\u00fe\u00ff");

    private final StringBuilder text = new StringBuilder();
    private final Map<String, Integer> seen = new HashMap<>();
    private final StringBuilder word = new StringBuilder();
    private boolean ascii = true;

    private CharsetSample() {}

    static byte[] of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(START_BYTES);
            String start = new String(bytes, ISO_8859_1);
            if (MARKS.stream().anyMatch(start::startsWith) || start.contains("\0")) {
                return bytes;
            }
            CharsetSample sample = new CharsetSample();
            sample.add(bytes, true);
            String opening = sample.text.toString();
            sample.text.setLength(0);
            for (int searched = 0; bytes.length > 0 && searched < SEARCH_BYTES && !sample.isFull(); ) {
                bytes = in.readNBytes(BUFFER_BYTES);
                sample.add(bytes, false);
                searched += sample.seen.isEmpty() ? 0 : bytes.length;
            }
            if (bytes.length == 0) {
                sample.endWord(true);
            }
            // The start may leave a script open, in which Tika would not look for the words. A word that was cut short
            // may end in half a character, which Tika forgives at the very end only.
            return (PADDING + sample.text + " " + opening + sample.word).getBytes(ISO_8859_1);
        }
    }

    private void add(byte[] bytes, boolean keepAscii) {
        for (int at = 0; at < bytes.length && !isFull(); at++) {
            char c = (char) (bytes[at] & 0xFF);
            if (dividesWords(c)) {
                if (endWord(keepAscii) || keepAscii) {
                    text.append(c);
                }
            } else {
                word.setLength(ascii && word.length() >= START_BYTES ? 0 : word.length());
                word.append(c);
                ascii &= c < 0x80;
            }
        }
    }

    /// @return whether the word was kept
    private boolean endWord(boolean keepAscii) {
        boolean kept = ascii ? keepAscii : seen.merge(word.toString(), 1, Integer::sum) <= MAX_REPEATS;
        if (kept) {
            text.append(word);
        }
        word.setLength(0);
        ascii = true;
        return kept;
    }

    private boolean isFull() {
        return !ascii && text.length() + word.length() > MAX_BYTES;
    }

    /// Spaces and most punctuation, which no charset uses inside a character.
    private static boolean dividesWords(char c) {
        return c < '0' || (c > '9' && c < '@');
    }
}
