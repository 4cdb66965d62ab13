package dev.sluice.core.records;

/// A document's text, chunked and safe on `knowledge`.
///
/// @param chunks one JSON [Chunk] after another
/// @param summary the first words
/// @param length characters in all chunks
public record Content(BlobRef chunks, int chunkCount, long length, String title, String summary, String mediaType) {
    /// The same texts, with other mentions.
    public Content withChunks(BlobRef other) {
        return new Content(other, chunkCount, length, title, summary, mediaType);
    }
}
