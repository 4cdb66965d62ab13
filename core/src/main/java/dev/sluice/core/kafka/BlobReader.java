package dev.sluice.core.kafka;

import dev.sluice.core.Ids;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/// Reads blobs by their offsets. It keeps the last few megabytes that it fetched, so that small neighbouring blobs
/// cost one fetch between them. Not thread-safe, but several of its streams may be open at once.
public final class BlobReader implements AutoCloseable {
    private static final int CACHE_BYTES = 3 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /// The blob was released and has been compacted away: its document has since been parsed, replaced or deleted.
    public static final class GoneException extends IOException {
        GoneException(BlobRef blob) {
            super("Blob " + blob.id() + " has been released");
        }
    }

    private record Place(TopicPartition partition, long offset) {}

    private final Kafka kafka;
    private final KafkaConsumer<String, byte[]> consumer;
    private final SequencedMap<Place, byte[]> cache = new LinkedHashMap<>();
    private long cachedBytes;

    public BlobReader(Kafka kafka, String purpose) {
        this.kafka = kafka;
        // Segments are written outside transactions. A fetch that waited at the log's end would hold up the next seek.
        this.consumer = kafka.consumer(
                purpose,
                Map.of(
                        ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                        "read_uncommitted",
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                        0));
    }

    /// The blob's bytes, fetched as they are read and checked against its hash before the last segment is given out.
    /// Reading throws [GoneException], or a transient [SluiceException] if Kafka does not answer.
    public InputStream open(BlobRef blob) {
        return new InputStream() {
            private final MessageDigest digest = Ids.sha256();
            private ByteBuffer segment = ByteBuffer.allocate(0);
            private int next;

            @Override
            public int read() throws IOException {
                return advance() ? segment.get() & 0xff : -1;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                if (length == 0) {
                    return 0;
                }
                if (!advance()) {
                    return -1;
                }
                int count = Math.min(length, segment.remaining());
                segment.get(bytes, offset, count);
                return count;
            }

            private boolean advance() throws IOException {
                if (!segment.hasRemaining() && next < blob.offsets().size()) {
                    byte[] value = fetch(blob, next++);
                    Format.check(value);
                    digest.update(value, 1, value.length - 1);
                    if (next == blob.offsets().size()
                            && !HexFormat.of().formatHex(digest.digest()).equals(blob.sha256())) {
                        throw new IOException("Blob " + blob.id() + " does not match its hash");
                    }
                    segment = ByteBuffer.wrap(value, 1, value.length - 1);
                }
                return segment.hasRemaining();
            }
        };
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private byte[] fetch(BlobRef blob, int index) throws GoneException {
        TopicPartition partition = new TopicPartition(kafka.name(Topic.of(blob.kind())), blob.partition());
        Place place = new Place(partition, blob.offsets().get(index));
        byte[] value = cache.get(place);
        if (value == null) {
            try {
                value = poll(place);
            } catch (RetriableException e) {
                throw Sends.unavailable(e);
            }
        }
        if (value == null) {
            throw new GoneException(blob);
        }
        return value;
    }

    private byte @Nullable [] poll(Place place) {
        TopicPartition partition = place.partition();
        if (!consumer.assignment().contains(partition)) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, place.offset());
        } else if (consumer.position(partition) != place.offset()) {
            consumer.seek(partition, place.offset());
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        byte[] wanted = null;
        while (consumer.position(partition) <= place.offset()) {
            if (System.nanoTime() - deadline > 0) {
                throw Sends.unavailable(null);
            }
            for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                if (record.value() != null) {
                    remember(new Place(partition, record.offset()), record.value());
                    wanted = record.offset() == place.offset() ? record.value() : wanted;
                }
            }
        }
        return wanted;
    }

    private void remember(Place place, byte[] value) {
        if (cache.putIfAbsent(place, value) == null) {
            cachedBytes += value.length;
        }
        while (cachedBytes > CACHE_BYTES) {
            cachedBytes -= cache.pollFirstEntry().getValue().length;
        }
    }
}
