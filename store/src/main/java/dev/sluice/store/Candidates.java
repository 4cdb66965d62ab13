package dev.sluice.store;

import dev.sluice.store.text.Keyword;
import java.util.List;
import java.util.OptionalDouble;

/// What a search found, in no order.
///
/// @param keywords those that were searched for: of a long question, the ones that tell most
public record Candidates(List<Weighted> keywords, List<Candidate> chunks) {
    /// A keyword with its own weight times its rarity in the knowledge base.
    ///
    /// @param known whether any chunk has it
    public record Weighted(Keyword keyword, double weight, boolean known) {}

    /// One chunk's evidence.
    ///
    /// @param matches for each of the keywords, BM25's measure of its frequency in the chunk: from 0 to under 1
    /// @param similarity the cosine with the question's vector, if there is one and the chunk has its own yet
    public record Candidate(ChunkKey key, List<Float> matches, OptionalDouble similarity) {}
}
