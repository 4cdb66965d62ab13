package dev.sluice.events.stream;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.settings.Keys;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// Reads the topic at any place, for one listener at a time. Thread-safe.
final class History implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(500);

    /// Fair, so that a listener with a week to catch up on takes turns with the others.
    private final ReentrantLock turn = new ReentrantLock(true);

    private final Kafka kafka;
    private @Nullable KafkaConsumer<String, byte[]> consumer;

    History(Kafka kafka) {
        this.kafka = kafka;
    }

    /// Where a listener begins: after its last event, at the oldest for `0`, and else at the end.
    Cursor start(Optional<String> lastEventId) {
        Optional<Cursor> asked = lastEventId.filter(id -> !id.equals("0")).map(Cursor::parse);
        return use((reader, partitions) -> {
            Cursor end = Cursor.of(partitions, reader.endOffsets(partitions)::get);
            if (lastEventId.isEmpty()) {
                return end;
            }
            Cursor oldest = Cursor.of(partitions, reader.beginningOffsets(partitions)::get);
            Cursor start = asked.orElse(oldest);
            if (!start.covers(oldest) || !end.covers(start)) {
                throw expired();
            }
            return start;
        });
    }

    Page after(Cursor cursor) {
        return use((reader, partitions) -> {
            for (TopicPartition partition : partitions) {
                long offset = cursor.offsets().get(partition.partition());
                // A seek throws away what has been fetched ahead.
                if (reader.position(partition) != offset) {
                    reader.seek(partition, offset);
                }
            }
            return Page.poll(reader, partitions, PATIENCE);
        });
    }

    @Override
    public void close() {
        turn.lock();
        try {
            if (consumer != null) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
                consumer = null;
            }
        } finally {
            turn.unlock();
        }
    }

    private <T> T use(BiFunction<KafkaConsumer<String, byte[]>, List<TopicPartition>, T> read) {
        turn.lock();
        try {
            if (consumer == null) {
                consumer = kafka.consumer(
                        "events-history",
                        Map.of(
                                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                                "none",
                                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                                10,
                                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                                128 << 10,
                                ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                                8_000));
            }
            List<TopicPartition> partitions = kafka.partitions(consumer, Topic.EVENTS);
            if (consumer.assignment().isEmpty()) {
                consumer.assign(partitions);
                for (TopicPartition partition : partitions) {
                    consumer.seek(partition, 0);
                }
            }
            return read.apply(consumer, partitions);
        } catch (OffsetOutOfRangeException e) {
            throw expired();
        } catch (KafkaException e) {
            throw Sends.unavailable(e);
        } finally {
            turn.unlock();
        }
    }

    private static SluiceException expired() {
        return new SluiceException(
                ErrorCode.EVENTS_EXPIRED,
                "That Last-Event-ID is older than " + Keys.KEEP_EVENTS.key() + ", or from another Sluice, so events "
                        + "may be missing. List the documents, then listen without the header.");
    }
}
