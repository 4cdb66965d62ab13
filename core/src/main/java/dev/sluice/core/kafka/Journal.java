package dev.sluice.core.kafka;

import dev.sluice.core.records.Format;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// Appends to, and reads, a topic of one partition. Thread-safe.
public final class Journal implements AutoCloseable {
    private final Kafka kafka;
    private final TopicPartition partition;
    private final Producer<String, byte[]> producer;

    public Journal(Kafka kafka, Topic topic) {
        this.kafka = kafka;
        this.partition = new TopicPartition(kafka.name(topic), 0);
        this.producer = kafka.producer(topic.name().toLowerCase(Locale.ROOT), Kafka.IMPATIENT);
    }

    /// The record's offset, once it is safe. A null value is a tombstone.
    public CompletableFuture<Long> append(String key, @Nullable Object value) {
        return Sends.send(
                producer, new ProducerRecord<>(partition.topic(), 0, key, value == null ? null : Format.write(value)));
    }

    public TopicPartition partition() {
        return partition;
    }

    /// A consumer at the start of the topic, for the caller to close.
    public KafkaConsumer<String, byte[]> reader() {
        KafkaConsumer<String, byte[]> consumer =
                kafka.consumer("journal", Map.of(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 8_000));
        consumer.assign(List.of(partition));
        return consumer;
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
    }
}
