package dev.sluice.store.text;

import java.util.List;

/// One thing that a question asks for.
///
/// @param text as the question has it, in lower case
/// @param terms the index terms that it may have become; any one is a match
/// @param weight 1 for an ordinary word
/// @param common whether it is a word like "the" or "how", which says nothing of the topic
public record Keyword(String text, List<String> terms, double weight, boolean common) {
    /// Whether it is two parts of an identifier, such as `max_wal`.
    public boolean isCompound() {
        return text.contains("_");
    }
}
