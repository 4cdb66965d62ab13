package dev.sluice.processor.chunking;

/// What lies between two pieces of text, and how good a place it is for a chunk to end.
enum Gap {
    /// A chunk must end here.
    FORCED(0),
    SECTION(0.45),
    PARAGRAPH(0.3),
    LINE(0.15),
    SENTENCE(0.1),
    CLAUSE(-0.2),
    WORD(-0.4),
    /// After a heading or a table's header, which belong with what follows.
    GLUED(-2);

    /// How far from its ideal size a chunk may be to end here, as a share of the room that it has.
    final double worth;

    Gap(double worth) {
        this.worth = worth;
    }
}
