package dev.sluice.gateway;

import dev.sluice.core.settings.Units;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/// Bounds the memory of all bodies that are held whole. Small bodies are free, so that a crowd of large ones shuts
/// nobody else out. Thread-safe.
final class Buffers {
    private static final int FREE_BYTES = 16 << 10;

    private final long capacity;
    private final AtomicLong held = new AtomicLong();

    Buffers(long capacity) {
        this.capacity = capacity;
    }

    /// Reads a body to its end. The caller must [#release] it.
    byte[] read(InputStream body) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            for (byte[] piece = body.readNBytes(FREE_BYTES); piece.length > 0; piece = body.readNBytes(FREE_BYTES)) {
                long cost = bytes.size() == 0 ? 0 : piece.length;
                bytes.writeBytes(piece);
                if (cost > 0 && held.addAndGet(cost) > capacity) {
                    throw Refusals.tooMany(
                            "The server is reading " + Units.size(capacity) + " of other large bodies.",
                            Duration.ofSeconds(1));
                }
            }
            return bytes.toByteArray();
        } catch (IOException | RuntimeException e) {
            release(bytes.size());
            throw e;
        }
    }

    void release(int length) {
        held.addAndGet(-Math.max(0, length - FREE_BYTES));
    }
}
