package dev.sluice.processor.chunking;

import dev.sluice.models.TokenCounter;

/// Weighs text against the model's window.
///
/// Weight is tokens, but never less than a tenth of the characters: white space and invisible characters make no
/// token, and a chunk should not be endless.
record Scale(TokenCounter tokens) {
    static final int MAX_CHARS_PER_TOKEN = 10;

    /// A text and its weight.
    record Weighed(String text, int weight) {
        static final Weighed NOTHING = new Weighed("", 0);
    }

    int window() {
        return tokens.window();
    }

    int weigh(String text) {
        return Math.max(tokens.count(text), Math.ceilDiv(text.length(), MAX_CHARS_PER_TOKEN));
    }

    /// The text, or a beginning of it that weighs no more than the limit.
    Weighed cap(String text, int limit) {
        String kept = Words.prefix(text, limit * MAX_CHARS_PER_TOKEN);
        int weight = weigh(kept);
        while (weight > limit) {
            kept = Words.prefix(kept, kept.length() * limit / weight);
            weight = weigh(kept);
        }
        return new Weighed(kept, weight);
    }
}
