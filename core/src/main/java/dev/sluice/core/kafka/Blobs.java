package dev.sluice.core.kafka;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.SegmentKey;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/// Writes bytes of any length to `blobs` or `knowledge`. Thread-safe; [BlobReader] reads them back.
public final class Blobs implements AutoCloseable {
    private final Kafka kafka;
    private final Producer<String, byte[]> producer;

    public Blobs(Kafka kafka, String purpose, Map<String, ?> producerOverrides) {
        this.kafka = kafka;
        this.producer = kafka.producer(purpose, producerOverrides);
    }

    /// Begins a blob.
    ///
    /// @param neighbours blobs begun with the same value share a partition, so that reading them together is quick
    public BlobWriter create(Scope scope, BlobRef.Kind kind, String neighbours) {
        String topic = kafka.name(Topic.of(kind));
        try {
            int partition = Math.floorMod(
                    neighbours.hashCode(), producer.partitionsFor(topic).size());
            return new BlobWriter(producer, topic, new SegmentKey(scope, kind, partition, Ids.random(12), 0));
        } catch (KafkaException e) {
            throw Sends.unavailable(e);
        }
    }

    /// Tombstones a finished blob that no record can point to. What a failure leaves behind is found by the janitor.
    public void release(Scope scope, BlobRef blob) {
        for (int index = 0; index < blob.offsets().size(); index++) {
            String key = blob.segment(scope, index).text();
            CompletableFuture<Long> sent = Sends.send(
                    producer, new ProducerRecord<>(kafka.name(Topic.of(blob.kind())), blob.partition(), key, null));
            if (sent.isCompletedExceptionally()) {
                throw Sends.unavailable(sent.exceptionNow());
            }
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
    }
}
