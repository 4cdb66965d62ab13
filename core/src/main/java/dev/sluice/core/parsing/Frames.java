package dev.sluice.core.parsing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Json;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;

/// Messages between runner and worker, as a JSON text sequence (RFC 7464): a record separator, JSON, a line feed.
/// Whatever lies between frames is passed over, so a library that prints to the same pipe does no harm.
///
/// An instance reads frames of one type, and never holds more than [#MAX_BYTES].
public final class Frames<T> implements Closeable {
    public static final int MAX_BYTES = 1 << 20;

    private static final int MAX_NOISE = 2_000;
    private static final byte START = 0x1e;
    private static final byte END = '\n';

    /// A frame is too long, or is not what was expected. The message holds none of its content.
    public static final class MalformedException extends IOException {
        public MalformedException(String message) {
            super(message);
        }
    }

    private final InputStream in;
    private final ObjectReader json;
    private final ByteArrayOutputStream noise = new ByteArrayOutputStream();
    private byte[] buffer = new byte[8 << 10];
    private int position;
    private int limit;

    public Frames(InputStream in, Class<T> type) {
        this.in = in;
        this.json = Json.MAPPER.readerFor(type);
    }

    /// Writes one frame in one call, so that it is not torn by another writer. It does not flush.
    public static void write(OutputStream out, Object message) throws IOException {
        byte[] text = Json.MAPPER.writeValueAsBytes(message);
        byte[] frame = new byte[text.length + 2];
        frame[0] = START;
        System.arraycopy(text, 0, frame, 1, text.length);
        frame[frame.length - 1] = END;
        out.write(frame);
    }

    /// The next message, or null at the end of the stream.
    public @Nullable T read() throws IOException {
        if (!skipToFrame()) {
            return null;
        }
        int length = 0;
        while (true) {
            if (position + length == limit && !fill()) {
                throw new EOFException("The stream ends inside a frame");
            }
            if (buffer[position + length] == END) {
                break;
            }
            if (++length > MAX_BYTES) {
                throw new MalformedException("a message is over " + MAX_BYTES + " bytes");
            }
        }
        int start = position;
        position += length + 1;
        return parse(start, length);
    }

    /// The first of what was passed over.
    public String noise() {
        return noise.toString(UTF_8).strip();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private T parse(int start, int length) throws MalformedException {
        try {
            T message = json.readValue(buffer, start, length);
            if (message != null) {
                return message;
            }
        } catch (JacksonException _) {
            // Its message quotes the frame, which may be a document's text.
        }
        throw new MalformedException("a message is not understood");
    }

    private boolean skipToFrame() throws IOException {
        while (position < limit || fill()) {
            byte next = buffer[position++];
            if (next == START) {
                return true;
            }
            if (noise.size() < MAX_NOISE) {
                noise.write(next);
            }
        }
        return false;
    }

    /// Reads more, keeping what lies from `position` on.
    private boolean fill() throws IOException {
        if (position > 0) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
        } else if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(2 * limit, MAX_BYTES + 1));
        }
        int count = in.read(buffer, limit, buffer.length - limit);
        limit += Math.max(0, count);
        return count > 0;
    }
}
