package dev.sluice.processor.chunking;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Reading;
import dev.sluice.core.records.Chunk;
import dev.sluice.models.TokenCounter;
import java.util.Iterator;
import java.util.function.Consumer;

/// Cuts documents into chunks that fit the embedding model's window. Thread-safe and deterministic.
public final class Chunker {
    /// @param summary the first words
    /// @param length characters in all chunks
    public record Result(String title, String summary, int chunkCount, long length) {}

    private final TokenCounter tokens;

    public Chunker(TokenCounter tokens) {
        this.tokens = tokens;
    }

    public Result chunk(String path, Reading reading, Iterator<Block> blocks, Consumer<Chunk> out) {
        String title = requireNonNullElse(reading.title(), path);
        int room = Math.max(1, tokens.window() - tokens.count(title));
        String summary = "";
        int count = 0;
        long length = 0;
        while (blocks.hasNext()) {
            if (blocks.next() instanceof Block.Text(String text)) {
                for (int at = 0; at < text.length(); at += room) {
                    String piece = text.substring(at, Math.min(text.length(), at + room));
                    summary = count == 0 ? piece : summary;
                    length += piece.length();
                    out.accept(new Chunk(count++, piece, title, null, null, null));
                }
            }
        }
        return new Result(title, summary, count, length);
    }
}
