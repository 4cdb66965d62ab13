package dev.sluice.events.stream;

import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/// Follows the end of the topic into the window, while anybody listens.
final class Tail {
    private static final Duration TURN = Duration.ofMillis(100);

    private final Kafka kafka;
    private final Window window;
    private final BooleanSupplier wanted;

    Tail(Kafka kafka, Window window, BooleanSupplier wanted) {
        this.kafka = kafka;
        this.window = window;
        this.wanted = wanted;
    }

    void run(Loop loop) {
        if (!loop.pause(TURN) || !wanted.getAsBoolean()) {
            return;
        }
        KafkaConsumer<String, byte[]> consumer =
                kafka.consumer("events-tail", Map.of(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none"));
        try {
            List<TopicPartition> partitions = kafka.partitions(consumer, Topic.EVENTS);
            consumer.assign(partitions);
            consumer.endOffsets(partitions).forEach(consumer::seek);
            Cursor end = Cursor.of(partitions, consumer::position);
            window.add(new Page(end, end, List.of()));
            while (loop.running() && wanted.getAsBoolean()) {
                Page page = Page.poll(consumer, partitions, TURN);
                if (!page.from().equals(page.to())) {
                    window.add(page);
                }
            }
        } finally {
            window.clear();
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
