package dev.sluice.processor.chunking;

import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Reading;
import dev.sluice.core.records.Chunk;
import dev.sluice.models.TokenCounter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/// Cuts documents into chunks that follow their structure. All text of the blocks is in the chunks, and each
/// [Chunk#inContext] fits the embedding model's window. Thread-safe and deterministic; memory does not grow with the
/// document.
public final class Chunker {
    /// @param length characters in all chunks
    public record Result(int chunkCount, long length) {}

    private final Scale scale;

    public Chunker(TokenCounter tokens) {
        this.scale = new Scale(tokens);
    }

    /// @param path the document's path, whose last part is the title of last resort
    public Result chunk(String path, Reading reading, Iterator<Block> blocks, Consumer<Chunk> out) {
        List<Block> opening = new ArrayList<>();
        while (opening.size() < Titles.BLOCKS_SEEN && blocks.hasNext()) {
            opening.add(blocks.next());
        }
        String title = Titles.choose(path, reading.title(), opening);

        Tally tally = new Tally();
        Packer packer = new Packer(scale, title, tally.andThen(out));
        Table table = new Table(scale, packer);
        Consumer<Block> add = block -> add(block, packer, table);
        opening.forEach(add);
        blocks.forEachRemaining(add);
        table.end();
        packer.flush();
        return new Result(tally.count, tally.length);
    }

    private static void add(Block block, Packer packer, Table table) {
        if (!(block instanceof Block.Row)) {
            table.end();
        }
        switch (block) {
            case Block.Heading(int level, String text) -> packer.heading(level, text);
            case Block.Text(String text) -> packer.text(text, Gap.PARAGRAPH);
            case Block.Row row -> table.add(row);
            case Block.Part part -> packer.start(part);
            case Block.Table _ -> {}
        }
    }

    private static final class Tally implements Consumer<Chunk> {
        private int count;
        private long length;

        @Override
        public void accept(Chunk chunk) {
            count++;
            length += chunk.text().length();
        }
    }
}
