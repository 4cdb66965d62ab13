package dev.sluice.processor.runner;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Chunk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/// Blobs in a map, with outages on demand.
final class MemoryStorage implements Storage {
    /// How many of the next fetches, and of the next acknowledgements, fail as when Kafka is down.
    final AtomicInteger failingFetches = new AtomicInteger();

    final AtomicInteger failingWrites = new AtomicInteger();
    final AtomicInteger fetches = new AtomicInteger();

    /// Writes are acknowledged when this completes.
    volatile CompletableFuture<Void> acknowledged = CompletableFuture.completedFuture(null);

    private final Map<String, byte[]> blobs = new ConcurrentHashMap<>();

    BlobRef put(BlobRef.Kind kind, byte[] bytes) {
        String id = Ids.random(12);
        blobs.put(id, bytes);
        return new BlobRef(kind, 0, id, List.of(0L), bytes.length, "");
    }

    byte[] get(BlobRef blob) {
        return blobs.get(blob.id());
    }

    @Override
    public void fetch(BlobRef blob, OutputStream to) throws IOException {
        fetches.incrementAndGet();
        failIfDue(failingFetches);
        to.write(get(blob));
    }

    @Override
    public Draft create(Scope scope, BlobRef.Kind kind, String neighbours) {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        return new Draft() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                written.write(bytes, offset, length);
            }

            @Override
            public void write(Chunk chunk) {
                written.writeBytes(Json.MAPPER.writeValueAsBytes(chunk));
            }

            @Override
            public CompletableFuture<BlobRef> finish() {
                return acknowledged.thenApply(_ -> {
                    failIfDue(failingWrites);
                    return put(kind, written.toByteArray());
                });
            }

            @Override
            public void abandon() {}
        };
    }

    private static void failIfDue(AtomicInteger failures) {
        if (failures.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw new SluiceException(ErrorCode.UNAVAILABLE, "Kafka is not answering.");
        }
    }
}
