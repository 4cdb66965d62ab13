package dev.sluice.events.stream;

import dev.sluice.events.Published;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/// All the events between two places.
record Page(Cursor from, Cursor to, List<Published> events) {

    /// What a consumer of all these partitions has next.
    static Page poll(KafkaConsumer<String, byte[]> consumer, List<TopicPartition> partitions, Duration patience) {
        Cursor from = Cursor.of(partitions, consumer::position);
        List<Published> events = new ArrayList<>();
        consumer.poll(patience).forEach(record -> Published.of(record).ifPresent(events::add));
        return new Page(from, Cursor.of(partitions, consumer::position), events);
    }

    /// Roughly what it takes in memory.
    long weight() {
        return 256
                + events.stream().mapToLong(event -> 4L * event.json().length()).sum();
    }
}
