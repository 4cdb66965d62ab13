package dev.sluice.indexer;

import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.store.Share;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// Divides the partitions of `catalog` among the indexers of a shared store. Its consumer reads nothing and has a
/// thread of its own, so a slow store causes no rebalance. It need not be right: the store keeps out an indexer that
/// has lost a partition without knowing.
final class Group implements AutoCloseable {
    private static final int SESSION_MILLIS = 10_000;
    private static final int HEARTBEAT_MILLIS = 1_000;
    /// How long a rebalance waits for the writer to commit.
    private static final Duration HANDOVER = Duration.ofSeconds(5);

    @FunctionalInterface
    interface Work {
        /// Works until the share is no longer ours.
        void on(Share share, BooleanSupplier isOurs) throws Exception;
    }

    private final Lock working = new ReentrantLock(true);
    private final Loop loop;
    private volatile @Nullable Share share;

    /// @param nodeId a node that is back soon after a crash gets its partitions back, and disturbs no other
    Group(Kafka kafka, String nodeId) {
        Map<String, Object> config = Map.of(
                ConsumerConfig.GROUP_ID_CONFIG,
                kafka.prefixed("indexers"),
                ConsumerConfig.GROUP_INSTANCE_ID_CONFIG,
                nodeId,
                ConsumerConfig.GROUP_PROTOCOL_CONFIG,
                "classic",
                ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                RangeAssignor.class.getName(),
                ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG,
                SESSION_MILLIS,
                ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG,
                HEARTBEAT_MILLIS);
        this.loop = Loop.start("indexer-group", running -> {
            KafkaConsumer<String, byte[]> consumer = kafka.consumer("indexer-group", config);
            try {
                int total = kafka.partitions(consumer, Topic.CATALOG).size();
                consumer.subscribe(List.of(kafka.name(Topic.CATALOG)), listener(consumer, total));
                while (running.running()) {
                    consumer.poll(Duration.ofMillis(200));
                }
            } finally {
                share = null;
                consumer.close(CloseOptions.timeout(Duration.ofSeconds(2))
                        .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
            }
        });
    }

    /// Does the work on this node's share. Returns false if it has none yet.
    boolean work(Work work) throws Exception {
        working.lock();
        try {
            Share ours = share;
            if (ours != null) {
                work.on(ours, () -> ours.equals(share));
            }
            return ours != null;
        } finally {
            working.unlock();
        }
    }

    @Override
    public void close() {
        loop.close();
    }

    private ConsumerRebalanceListener listener(KafkaConsumer<?, ?> consumer, int total) {
        return new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                consumer.pause(partitions);
                share = new Share(
                        partitions.stream().map(TopicPartition::partition).collect(Collectors.toUnmodifiableSet()),
                        total);
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                share = null;
                try {
                    if (working.tryLock(HANDOVER.toMillis(), TimeUnit.MILLISECONDS)) {
                        working.unlock();
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        };
    }
}
