package dev.sluice.models;

import java.util.List;

/// Judges texts against a question. Thread-safe.
public interface Reranker {
    /// @param index the text's place in the list that was given
    record Ranked(int index, double score) {}

    /// Best first. A service may leave texts out.
    ///
    /// @throws ModelException soon, since someone waits
    List<Ranked> rank(String question, List<String> texts);
}
