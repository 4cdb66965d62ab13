package dev.sluice.events.webhook;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.events.Published;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/// Feeds this node's share of `events` to the receiver. Nothing else waits for it: a receiver that is down only leaves
/// the group's offsets where they are.
public final class Webhooks {
    /// Beyond this, events wait on the topic.
    private static final int MOST_IN_HAND = 10_000;

    private static final Duration TURN = Duration.ofMillis(200);
    private static final Duration COMMIT_EVERY = Duration.ofMillis(500);
    private static final Duration COMMIT_PATIENCE = Duration.ofSeconds(3);

    private final Kafka kafka;
    private final Duration keep;
    private final Receiver receiver;
    private final String nodeId;

    public Webhooks(Kafka kafka, Settings settings, Receiver receiver, String nodeId) {
        this.kafka = kafka;
        this.keep = settings.get(Keys.KEEP_EVENTS);
        this.receiver = receiver;
        this.nodeId = nodeId;
    }

    public void run(Loop loop) {
        KafkaConsumer<String, byte[]> consumer = kafka.consumer(
                "webhook",
                Map.of(
                        ConsumerConfig.GROUP_ID_CONFIG,
                        kafka.prefixed("webhook"),
                        ConsumerConfig.GROUP_INSTANCE_ID_CONFIG,
                        nodeId,
                        // With this protocol's first assignor, a rebalance takes all partitions and gives them anew.
                        ConsumerConfig.GROUP_PROTOCOL_CONFIG,
                        "classic"));
        Share share = new Share(consumer);
        try {
            consumer.subscribe(List.of(kafka.name(Topic.EVENTS)), share);
            while (loop.running()) {
                share.turn();
            }
            share.onPartitionsRevoked(List.of());
        } finally {
            share.deliveries.close();
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /// The partitions that this node has, from one rebalance to the next.
    private final class Share implements ConsumerRebalanceListener {
        private final KafkaConsumer<String, byte[]> consumer;
        private final Map<TopicPartition, Progress> progress = new HashMap<>();
        private Deliveries deliveries = new Deliveries(receiver, keep);
        private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();
        private long lastCommit = System.nanoTime();

        Share(KafkaConsumer<String, byte[]> consumer) {
            this.consumer = consumer;
        }

        void turn() {
            if (deliveries.size() < MOST_IN_HAND) {
                consumer.resume(consumer.paused());
            } else {
                consumer.pause(consumer.assignment());
            }
            ConsumerRecords<String, byte[]> polled = consumer.poll(TURN);
            polled.nextOffsets().forEach((partition, next) -> {
                Progress own = requireNonNull(progress.get(partition));
                polled.records(partition).stream()
                        .flatMap(record -> Published.of(record).stream())
                        .forEach(event -> {
                            if (own.read(event.offset())) {
                                deliveries.add(event, () -> own.delivered(event.offset()));
                            }
                        });
                own.reached(next.offset());
            });
            if (System.nanoTime() - lastCommit > COMMIT_EVERY.toNanos()) {
                lastCommit = System.nanoTime();
                Map<TopicPartition, OffsetAndMetadata> offsets = offsets();
                if (!offsets.equals(committed)) {
                    consumer.commitAsync(offsets, (_, failure) -> committed = failure == null ? offsets : Map.of());
                }
            }
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            Map<TopicPartition, OffsetAndMetadata> saved = consumer.committed(Set.copyOf(partitions));
            partitions.forEach(partition -> progress.put(partition, new Progress(saved.get(partition))));
            deliveries.close();
            deliveries = new Deliveries(receiver, keep);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            deliveries.close();
            Map<TopicPartition, OffsetAndMetadata> offsets = offsets();
            progress.clear();
            if (!offsets.isEmpty()) {
                consumer.commitSync(offsets, COMMIT_PATIENCE);
            }
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            deliveries.close();
            progress.clear();
        }

        private Map<TopicPartition, OffsetAndMetadata> offsets() {
            return progress.entrySet().stream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, entry -> entry.getValue().toCommit()));
        }
    }
}
