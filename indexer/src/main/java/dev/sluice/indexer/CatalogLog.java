package dev.sluice.indexer;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Format;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Progress;
import dev.sluice.store.Share;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// An indexer's partitions of `catalog`, read from where a store left off.
final class CatalogLog implements AutoCloseable {
    /// A record and its place. A null entry forgets the key.
    record Change(
            int partition,
            long offset,
            String key,
            @Nullable CatalogEntry entry) {
        boolean isRemoval() {
            return entry == null || entry instanceof CatalogEntry.Removed;
        }
    }

    private final Admin admin;
    private final KafkaConsumer<String, byte[]> consumer;
    private final TopicDescription topic;
    private Map<Integer, Long> endsAtStart = Map.of();

    CatalogLog(Kafka kafka) {
        String name = kafka.name(Topic.CATALOG);
        this.admin = kafka.admin();
        try {
            this.topic = requireNonNull(
                    await(admin.describeTopics(List.of(name)).allTopicNames()).get(name));
            this.consumer = kafka.consumer("indexer", Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2000));
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }

    /// Kafka's id of the topic, which differs for a topic that was made anew under the same name.
    String id() {
        return topic.topicId().toString();
    }

    int partitions() {
        return topic.partitions().size();
    }

    void assign(Share share) {
        consumer.assign(named(share));
        Map<Integer, Long> ends = new HashMap<>();
        consumer.endOffsets(named(share)).forEach((partition, end) -> ends.put(partition.partition(), end));
        endsAtStart = ends;
    }

    /// Whether a store with this checkpoint holds nothing of these partitions but what this log has told it.
    boolean explains(Checkpoint checkpoint) {
        return checkpoint.logId().equals(id())
                && endsAtStart.entrySet().stream()
                        .allMatch(end -> checkpoint.offsets().getOrDefault(end.getKey(), 0L) <= end.getValue());
    }

    void seek(Map<Integer, Long> offsets) {
        consumer.assignment()
                .forEach(partition -> consumer.seek(partition, offsets.getOrDefault(partition.partition(), 0L)));
    }

    List<Change> poll(Duration patience) {
        List<Change> changes = new ArrayList<>();
        if (endsAtStart.isEmpty()) {
            // There are more indexers than partitions.
            LockSupport.parkNanos(patience.toNanos());
            return changes;
        }
        for (ConsumerRecord<String, byte[]> record : consumer.poll(patience)) {
            CatalogEntry entry = record.value() == null ? null : Format.read(record.value(), CatalogEntry.class);
            // The janitor's ticks go to every partition.
            if (CatalogEntry.partition(record.key(), partitions()) == record.partition()) {
                changes.add(new Change(record.partition(), record.offset(), record.key(), entry));
            }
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
        return new Progress(positions, false).reaches(endsAtStart);
    }

    /// The ends of all partitions now. They count open transactions, since one commits a partition at a time.
    Map<Integer, Long> ends() {
        Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
        named(Share.all(partitions())).forEach(partition -> latest.put(partition, OffsetSpec.latest()));
        Map<Integer, Long> ends = new HashMap<>();
        await(admin.listOffsets(latest).all())
                .forEach((partition, end) -> ends.put(partition.partition(), end.offset()));
        return ends;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        admin.close(Duration.ZERO);
    }

    private List<TopicPartition> named(Share share) {
        return share.partitions().stream()
                .map(number -> new TopicPartition(topic.name(), number))
                .toList();
    }

    private static <T> T await(KafkaFuture<T> result) {
        return Sends.await(result.toCompletionStage().toCompletableFuture());
    }
}
