package dev.sluice.indexer;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Format;
import dev.sluice.store.Checkpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// All partitions of `catalog`, read from where a store left off.
final class CatalogLog implements AutoCloseable {
    /// A record and its place. A null entry forgets the key.
    record Change(
            int partition,
            long offset,
            String key,
            @Nullable CatalogEntry entry) {}

    private final KafkaConsumer<String, byte[]> consumer;
    private final String topic;
    private final String id;
    private final Map<TopicPartition, Long> endsAtStart;

    CatalogLog(Kafka kafka) throws ExecutionException, InterruptedException {
        this.topic = kafka.name(Topic.CATALOG);
        try (Admin admin = kafka.admin()) {
            this.id = requireNonNull(admin.describeTopics(List.of(topic))
                            .allTopicNames()
                            .get()
                            .get(topic))
                    .topicId()
                    .toString();
        }
        this.consumer = kafka.consumer("indexer", Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2000));
        try {
            consumer.assign(kafka.partitions(consumer, Topic.CATALOG));
            this.endsAtStart = consumer.endOffsets(consumer.assignment());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /// Kafka's id of the topic, which differs for a topic that was made anew under the same name.
    String id() {
        return id;
    }

    /// Whether a store with this checkpoint holds nothing but what this log has told it.
    boolean explains(Checkpoint checkpoint) {
        return checkpoint.logId().equals(id)
                && checkpoint.offsets().entrySet().stream()
                        .allMatch(offset -> offset.getValue() <= endAtStart(offset.getKey()));
    }

    void seek(Map<Integer, Long> offsets) {
        consumer.assignment()
                .forEach(partition -> consumer.seek(partition, offsets.getOrDefault(partition.partition(), 0L)));
    }

    List<Change> poll(Duration patience) {
        List<Change> changes = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : consumer.poll(patience)) {
            CatalogEntry entry = record.value() == null ? null : Format.read(record.value(), CatalogEntry.class);
            changes.add(new Change(record.partition(), record.offset(), record.key(), entry));
        }
        return changes;
    }

    /// By partition, the offset of the next record.
    Map<Integer, Long> positions() {
        Map<Integer, Long> positions = new HashMap<>();
        consumer.assignment().forEach(partition -> positions.put(partition.partition(), consumer.position(partition)));
        return positions;
    }

    /// Whether these positions lie past all that the log held at the start.
    boolean isCoveredBy(Map<Integer, Long> positions) {
        return positions.entrySet().stream().allMatch(position -> position.getValue() >= endAtStart(position.getKey()));
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private long endAtStart(int partition) {
        return endsAtStart.getOrDefault(new TopicPartition(topic, partition), 0L);
    }
}
