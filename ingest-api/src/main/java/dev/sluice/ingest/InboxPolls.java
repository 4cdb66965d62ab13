package dev.sluice.ingest;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/// Reads `inbox` a few records at a time. Kafka bounds a fetch by its compressed size, so the records of one large poll
/// could unpack to more than the heap.
final class InboxPolls {
    /// For the consumer's `max.poll.records`.
    static final int RECORDS_A_POLL = 4;

    private static final int ENOUGH_RECORDS = 250;
    private static final long ENOUGH_BYTES = 1 << 20;
    private static final Duration PATIENCE = Duration.ofMillis(200);

    private InboxPolls() {}

    /// Waits a moment for records, and adds those that are at hand until there are enough for a batch.
    static ConsumerRecords<String, byte[]> next(Consumer<String, byte[]> consumer) {
        Map<TopicPartition, List<ConsumerRecord<String, byte[]>>> records = new HashMap<>();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        int count = 0;
        long bytes = 0;
        ConsumerRecords<String, byte[]> polled;
        do {
            polled = consumer.poll(count == 0 ? PATIENCE : Duration.ZERO);
            offsets.putAll(polled.nextOffsets());
            for (ConsumerRecord<String, byte[]> record : polled) {
                records.computeIfAbsent(new TopicPartition(record.topic(), record.partition()), _ -> new ArrayList<>())
                        .add(record);
                count++;
                bytes += size(record);
            }
        } while (!polled.isEmpty() && count < ENOUGH_RECORDS && bytes < ENOUGH_BYTES);
        return new ConsumerRecords<>(records, offsets);
    }

    private static long size(ConsumerRecord<String, byte[]> record) {
        long bytes = Math.max(0, record.serializedKeySize()) + length(record.value());
        for (Header header : record.headers()) {
            bytes += header.key().length() + length(header.value());
        }
        return bytes;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
