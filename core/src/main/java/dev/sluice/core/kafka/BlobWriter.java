package dev.sluice.core.kafka;

import dev.sluice.core.Ids;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.SegmentKey;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/// One blob being written. It holds at most one segment in memory, and blocks while the producer's buffer is full.
/// End it with [#finish] or [#abandon]; closing it does nothing. Not thread-safe.
public final class BlobWriter extends OutputStream {
    /// Leaves room under a stock broker's 1 MiB for the key, the batch header and bytes that do not compress.
    static final int SEGMENT_BYTES = 960 << 10;

    private final Producer<String, byte[]> producer;
    private final String topic;
    private final SegmentKey first;
    private final MessageDigest digest = Ids.sha256();
    private final List<CompletableFuture<Long>> offsets = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private byte[] segment = {Format.VERSION};
    private int filled = 1;
    private long size;

    BlobWriter(Producer<String, byte[]> producer, String topic, SegmentKey first) {
        this.producer = producer;
        this.topic = topic;
        this.first = first;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
        size += length;
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, SEGMENT_BYTES - filled);
            if (filled + count > segment.length) {
                segment = Arrays.copyOf(segment, Math.min(SEGMENT_BYTES, Math.max(filled + count, 2 * segment.length)));
            }
            System.arraycopy(bytes, offset + done, segment, filled, count);
            filled += count;
            done += count;
            if (filled == SEGMENT_BYTES) {
                sendSegment();
            }
        }
    }

    /// Sends the rest. The future completes when the broker has every segment safe.
    public CompletableFuture<BlobRef> finish() {
        if (filled > 1) {
            sendSegment();
        }
        segment = new byte[0];
        String sha256 = HexFormat.of().formatHex(digest.digest());
        return CompletableFuture.allOf(offsets.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ -> new BlobRef(
                        first.kind(),
                        first.partition(),
                        first.blobId(),
                        offsets.stream().map(CompletableFuture::join).toList(),
                        size,
                        sha256));
    }

    /// Releases what was sent, also after [#finish]. Call it only if no record can point to this blob. What a failure
    /// leaves behind is found by the janitor.
    public void abandon() {
        for (int index = 0; index < offsets.size(); index++) {
            if (send(index, null).isCompletedExceptionally()) {
                return;
            }
        }
    }

    private void sendSegment() {
        if (failure.get() != null) {
            throw Sends.unavailable(failure.get());
        }
        // The producer copies the value before it returns, so a full buffer can be used again.
        byte[] value = filled == segment.length ? segment : Arrays.copyOf(segment, filled);
        offsets.add(send(offsets.size(), value).whenComplete((_, thrown) -> failure.compareAndSet(null, thrown)));
        filled = 1;
    }

    private CompletableFuture<Long> send(int index, byte @Nullable [] value) {
        SegmentKey key = new SegmentKey(first.scope(), first.kind(), first.partition(), first.blobId(), index);
        return Sends.send(producer, new ProducerRecord<>(topic, key.partition(), key.text(), value));
    }
}
