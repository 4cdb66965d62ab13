package dev.sluice.processor.runner;

import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Reads a queue of jobs, starts their tasks and commits what is done. It never waits for a task, so it keeps its
/// partitions however long one takes. The ledger releases few jobs at a time, so nothing is paused here.
public final class JobFeed implements Loop.Body {
    private static final Logger LOG = LoggerFactory.getLogger(JobFeed.class);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    public interface Task {
        /// The future says when it is done, and is cancelled if its partition goes elsewhere.
        CompletableFuture<?> start();
    }

    private final Kafka kafka;
    private final Topic topic;
    private final String group;
    private final String nodeId;
    private final Supplier<Duration> commitInterval;
    private final Function<byte[], List<Task>> tasks;
    private final Map<TopicPartition, Progress> progress = new HashMap<>();
    private final Map<TopicPartition, OffsetAndMetadata> committed = new HashMap<>();
    private volatile boolean joined;

    /// @param tasks gives the tasks of a record
    public JobFeed(
            Kafka kafka,
            Topic topic,
            String group,
            String nodeId,
            Supplier<Duration> commitInterval,
            Function<byte[], List<Task>> tasks) {
        this.kafka = kafka;
        this.topic = topic;
        this.group = group;
        this.commitInterval = commitInterval;
        this.nodeId = nodeId;
        this.tasks = tasks;
    }

    /// Whether this runner is a member of its group.
    public boolean joined() {
        return joined;
    }

    @Override
    public void run(Loop loop) {
        KafkaConsumer<String, byte[]> consumer = kafka.consumer(
                group,
                Map.of(
                        ConsumerConfig.GROUP_ID_CONFIG,
                        kafka.prefixed(group),
                        // A static member takes its own place at once after a crash, which only the classic protocol
                        // allows.
                        ConsumerConfig.GROUP_INSTANCE_ID_CONFIG,
                        nodeId,
                        ConsumerConfig.GROUP_PROTOCOL_CONFIG,
                        "classic",
                        ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                        CooperativeStickyAssignor.class.getName()));
        try {
            consumer.subscribe(List.of(kafka.name(topic)), new Handover(consumer));
            long lastCommit = System.nanoTime();
            while (loop.running()) {
                boolean busy = progress.values().stream().anyMatch(Progress::hasOpenTasks);
                consumer.poll(busy ? Collections.min(List.of(POLL, commitInterval.get())) : POLL)
                        .forEach(record -> start(consumer, record));
                if (System.nanoTime() - lastCommit > commitInterval.get().toNanos()) {
                    commit(consumer);
                    lastCommit = System.nanoTime();
                }
            }
        } finally {
            joined = false;
            // Closing revokes the partitions, which commits.
            consumer.close(CloseOptions.timeout(PATIENCE));
            forget(List.copyOf(progress.keySet()));
        }
    }

    private void start(KafkaConsumer<?, ?> consumer, ConsumerRecord<String, byte[]> record) {
        // A record with no value is the janitor's tick.
        List<Task> job = record.value() == null ? List.of() : tasks.apply(record.value());
        progress.computeIfAbsent(
                        new TopicPartition(record.topic(), record.partition()),
                        partition -> new Progress(
                                consumer.committed(Set.of(partition)).get(partition)))
                .read(record.offset(), job.size(), index -> job.get(index).start());
    }

    private void commit(KafkaConsumer<?, ?> consumer) {
        Map<TopicPartition, OffsetAndMetadata> now = new HashMap<>();
        progress.forEach((partition, tasks) -> now.put(partition, tasks.commit()));
        now.entrySet().removeAll(committed.entrySet());
        try {
            if (!now.isEmpty()) {
                consumer.commitSync(now, PATIENCE);
                committed.putAll(now);
            }
        } catch (KafkaException e) {
            LOG.debug("Progress was not committed, and will be with the next commit", e);
        }
    }

    private void forget(Collection<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) {
            committed.remove(partition);
            Optional.ofNullable(progress.remove(partition)).ifPresent(Progress::abandon);
        }
    }

    private final class Handover implements ConsumerRebalanceListener {
        private final KafkaConsumer<?, ?> consumer;

        Handover(KafkaConsumer<?, ?> consumer) {
            this.consumer = consumer;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            joined = true;
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            commit(consumer);
            forget(partitions);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            joined = false;
            forget(partitions);
        }
    }
}
