package dev.sluice.worker.documents.blocks;

import java.util.List;

/// Joins the printed lines of a paragraph into running text.
public final class Lines {
    /// A line that is shorter than this share of the longest was ended on purpose, as in a list or an address.
    private static final double FULL = 0.7;

    private static final int MIN_WRAPPED_CHARS = 20;

    private Lines() {}

    /// @param page the text around the paragraph, which may show that a hyphen at the end of a line belongs to its word
    public static String join(List<String> lines, String page) {
        int longest = lines.stream().mapToInt(String::length).max().orElse(0);
        StringBuilder text = new StringBuilder();
        String previous = "";
        for (String printed : lines) {
            String line = printed.strip();
            if (line.isEmpty()) {
                continue;
            }
            if (isDivided(previous, line)) {
                text.setLength(text.length() - (isCompound(previous, line, page) ? 0 : 1));
            } else if (!previous.isEmpty()) {
                boolean wrapped = previous.length() >= Math.max(MIN_WRAPPED_CHARS, FULL * longest);
                boolean unspaced = isUnspaced(previous.charAt(previous.length() - 1)) && isUnspaced(line.charAt(0));
                text.append(!wrapped ? "\n" : unspaced ? "" : " ");
            }
            text.append(line);
            previous = line;
        }
        return text.toString();
    }

    private static boolean isDivided(String line, String next) {
        int last = line.length() - 1;
        return last > 1
                && (line.charAt(last) == '-' || line.charAt(last) == 0xAD)
                && Character.isLetter(line.charAt(last - 1))
                && Character.isLowerCase(next.charAt(0));
    }

    /// The hyphen stays if the word has another, if the page has the word with it, or has both halves as words.
    private static boolean isCompound(String line, String next, String page) {
        String before = line.substring(line.lastIndexOf(' ') + 1, line.length() - 1);
        int end = 0;
        while (end < next.length() && Character.isLetter(next.charAt(end))) {
            end++;
        }
        String after = next.substring(0, end);
        return before.contains("-")
                || next.startsWith("-", end)
                || page.contains(before + "-" + after)
                || (page.contains(" " + before + " ")
                        && page.contains(" " + after + " ")
                        && !page.contains(before + after));
    }

    /// Chinese and Japanese, with their punctuation.
    private static boolean isUnspaced(char c) {
        return Character.isIdeographic(c) || (c >= 0x3001 && c <= 0x30FF) || (c >= 0xFF01 && c <= 0xFF1F);
    }
}
