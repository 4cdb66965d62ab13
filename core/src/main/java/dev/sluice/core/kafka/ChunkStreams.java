package dev.sluice.core.kafka;

import dev.sluice.core.Json;
import dev.sluice.core.records.Chunk;
import java.io.InputStream;
import java.util.Iterator;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;

/// A document's chunks as the bytes of a blob on `knowledge`: one JSON object after another.
public final class ChunkStreams {
    private static final ObjectWriter WRITER = Json.MAPPER.writerFor(Chunk.class);
    private static final ObjectReader READER = Json.MAPPER.readerFor(Chunk.class);

    private ChunkStreams() {}

    public static void write(Chunk chunk, BlobWriter blob) {
        byte[] bytes = WRITER.writeValueAsBytes(chunk);
        blob.write(bytes, 0, bytes.length);
    }

    /// Reads as it is iterated. A failure of the stream comes as the cause of a [JacksonException].
    public static Iterator<Chunk> read(InputStream bytes) {
        return READER.readValues(bytes);
    }
}
