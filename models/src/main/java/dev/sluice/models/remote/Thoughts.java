package dev.sluice.models.remote;

import java.util.List;
import java.util.Optional;

/// Takes the reasoning out of a reply as it comes: a block such as `<think>...</think>` at its start. Not thread-safe.
final class Thoughts {
    private static final List<String> OPENINGS = List.of("<think>", "<thinking>", "<thought>", "<reasoning>");
    private static final String CLOSING = "</think>";

    private final StringBuilder all = new StringBuilder();
    private final boolean opened;
    /// Where the answer begins, or -1 while that is not known.
    private int start = -1;
    private int searched;
    private int given;

    /// @param opened whether the model's template opens the block itself, so that only its end is in the reply
    Thoughts(boolean opened) {
        this.opened = opened;
    }

    /// What this piece adds to the answer.
    String add(String piece) {
        all.append(piece);
        if (start < 0) {
            start = findStart();
        }
        return start < 0 ? "" : release(start);
    }

    /// What was held back in case it was reasoning, and turned out not to be.
    String end() {
        return start < 0 && opening().isEmpty() ? release(0) : "";
    }

    /// Whether the reply closes a block that it never opened.
    boolean hasLoneClosing() {
        return opening().isEmpty() && all.indexOf(CLOSING) >= 0 && all.indexOf(OPENINGS.getFirst()) < 0;
    }

    String answer() {
        int from = hasLoneClosing()
                ? all.indexOf(CLOSING) + CLOSING.length()
                : start < 0 && opening().isPresent() ? all.length() : Math.max(0, start);
        return all.substring(from).strip();
    }

    String withReasoning() {
        return all.toString();
    }

    private int findStart() {
        Optional<String> opening = opening();
        if (opening.isEmpty() && !opened) {
            return OPENINGS.stream().anyMatch(tag -> tag.startsWith(head())) ? -1 : 0;
        }
        String closing = opening.map(tag -> "</" + tag.substring(1)).orElse(CLOSING);
        int at = all.indexOf(closing, searched);
        searched = Math.max(0, all.length() - 2 * closing.length());
        return at < 0 ? -1 : at + closing.length();
    }

    private Optional<String> opening() {
        return OPENINGS.stream().filter(head()::startsWith).findFirst();
    }

    private String head() {
        int from = skipSpace(0);
        return all.substring(from, Math.min(all.length(), from + 16));
    }

    private String release(int from) {
        int first = given == 0 ? skipSpace(from) : given;
        given = first < all.length() ? all.length() : given;
        return all.substring(first);
    }

    private int skipSpace(int from) {
        int at = from;
        while (at < all.length() && Character.isWhitespace(all.charAt(at))) {
            at++;
        }
        return at;
    }
}
