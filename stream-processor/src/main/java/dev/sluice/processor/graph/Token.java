package dev.sluice.processor.graph;

/// A word of a chunk.
///
/// @param lists see [Lexicon]
/// @param sentence the number of its sentence
record Token(int start, int end, String lower, Shape shape, Gap before, int lists, int sentence) {
    enum Shape {
        LOWER,
        CAPITAL,
        /// All in capitals, and longer than an initial.
        UPPER,
        /// Like `pg_dump`, `iPhone`, `p53` or `postgresql.conf`.
        CODE,
        NUMBER,
        /// In a script that has no capitals.
        CASELESS
    }

    /// What lies between it and the word before.
    enum Gap {
        /// White space, a spaced hyphen or ampersand, or an initial's full stop: a name may go on.
        SPACE,
        PUNCTUATION,
        /// A colon, quotation mark or the like, after which any word may have a capital.
        OPENING,
        SENTENCE
    }

    boolean isOn(int anyOfLists) {
        return (lists & anyOfLists) != 0;
    }

    boolean continues() {
        return before == Gap.SPACE;
    }

    /// Whether its place alone would explain a capital.
    boolean opens() {
        return before == Gap.SENTENCE || before == Gap.OPENING;
    }

    int length() {
        return end - start;
    }
}
