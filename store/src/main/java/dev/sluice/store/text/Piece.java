package dev.sluice.store.text;

/// What [Splitter] cuts out of a text.
record Piece(Kind kind, String text) {
    /// Kinds that overlap in a text weigh less than a word in a question.
    enum Kind {
        /// A word, to be stemmed.
        WORD(1),
        /// Two parts of an identifier such as `pg_dump`, or a name such as `c++`.
        COMPOUND(0.7),
        /// A character of Chinese, Japanese or Korean.
        CHARACTER(0.5),
        /// Two such characters.
        PAIR(0.5),
        /// Three characters of a script like Thai, in case its dictionary cuts a name in two ways.
        TRIPLE(0.15);

        final double weight;

        Kind(double weight) {
            this.weight = weight;
        }
    }
}
