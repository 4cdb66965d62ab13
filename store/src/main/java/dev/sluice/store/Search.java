package dev.sluice.store;

import dev.sluice.core.View;
import dev.sluice.store.text.Keyword;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the chunks of live versions. A store gives evidence; ranking is left to the caller. Thread-safe.
public interface Search {
    /// The best `limit` chunks by keywords and the best `limit` by vector, each measured in both ways.
    Candidates candidates(View view, Filter filter, List<Keyword> keywords, float @Nullable [] vector, int limit);

    /// Measures further chunks as [#candidates] would have, without those that are gone. The keys must have come from a
    /// read under the same view.
    List<Candidates.Candidate> measure(
            View view, List<Keyword> keywords, float @Nullable [] vector, List<ChunkKey> keys);

    /// These chunks, in this order, without those that are gone or not in the view.
    List<Passage> passages(View view, List<ChunkKey> keys);
}
