package dev.sluice.core.records;

/// A document's text, chunked and safe on `knowledge`. It holds none of that text, so neither does the ledger.
///
/// @param chunks one JSON [Chunk] after another
/// @param length characters in all chunks
public record Content(BlobRef chunks, int chunkCount, long length, String mediaType) {
    /// The same texts, with other mentions.
    public Content withChunks(BlobRef other) {
        return new Content(other, chunkCount, length, mediaType);
    }
}
