package dev.sluice.processor.graph;

import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Mentions;
import java.util.List;

/// Reads a stretch of one document's chunks. Implementations are thread-safe.
public interface Extractor {
    /// The mentions of each chunk, in the order of the chunks.
    List<Mentions> extract(List<Chunk> chunks);
}
