package dev.sluice.query.retrieval;

/// What retrieval draws on.
public enum Mode {
    /// Chunks, by keywords and vectors together.
    NAIVE,
    /// The entities that the question names or resembles, their neighbours and their chunks.
    LOCAL,
    /// The relations that match the question's themes, their ends and their chunks.
    GLOBAL,
    /// Local and global.
    HYBRID,
    /// All of them, following the graph from the best chunks to the next.
    MIX
}
