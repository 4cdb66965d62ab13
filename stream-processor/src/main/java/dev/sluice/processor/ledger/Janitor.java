package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Ids;
import dev.sluice.core.Loop;
import dev.sluice.core.Scope;
import dev.sluice.core.Service;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.SegmentKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/// Gets consumed and deleted records off the disk, and finds the segments that a crash left behind.
public final class Janitor implements Service {
    /// A broker closes a log segment only when it appends, and erases only from closed ones. So an idle topic gets
    /// this key, with a null value, which every reader ignores.
    static final String TICK = "tick";

    private final Kafka kafka;
    private final Duration interval;
    private final Duration grace;
    private final Loop loop;

    public Janitor(Kafka kafka, Erasure erasure) {
        this.kafka = kafka;
        this.interval = erasure.step();
        this.grace = erasure.grace();
        this.loop = Loop.start("janitor", this::run);
    }

    @Override
    public boolean ready() {
        return true;
    }

    @Override
    public void close() {
        loop.close();
    }

    private void run(Loop running) throws ExecutionException, InterruptedException {
        // The first round comes early, since a laptop may never run for a whole interval.
        Duration wait = Collections.min(List.of(interval, Duration.ofMinutes(2)));
        while (running.pause(wait)) {
            try (Admin admin = kafka.admin();
                    KafkaConsumer<String, byte[]> consumer = kafka.consumer(
                            "sweeper", Map.of(ConsumerConfig.GROUP_ID_CONFIG, kafka.prefixed("sweeper")));
                    CommandLog commands = new CommandLog(kafka, "sweeper", Map.of())) {
                tick(consumer);
                truncate(admin, LedgerService.APPLICATION);
                truncate(admin, "runners");
                truncate(admin, "extractors");
                truncate(admin, "inbox");
                sweep(consumer, Topic.BLOBS, commands, running);
                sweep(consumer, Topic.KNOWLEDGE, commands, running);
                tickInbox(consumer);
            }
            wait = interval;
        }
    }

    private void tick(KafkaConsumer<String, byte[]> consumer) {
        try (Producer<String, byte[]> producer = kafka.producer("janitor", Map.of())) {
            for (Topic topic :
                    Stream.of(Topic.values()).filter(any -> !any.isPublic()).toList()) {
                for (TopicPartition partition : kafka.partitions(consumer, topic)) {
                    var _ = producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), TICK, null));
                }
            }
        }
    }

    /// The inbox is public, so its tick is aborted: it closes a segment all the same, and is no record to a reader of
    /// committed ones. `events` needs none, since a broker closes a segment that has outlived its retention.
    private void tickInbox(KafkaConsumer<String, byte[]> consumer) {
        Map<TopicPartition, Long> used = new HashMap<>(consumer.endOffsets(kafka.partitions(consumer, Topic.INBOX)));
        used.values().removeIf(end -> end == 0);
        if (used.isEmpty()) {
            return;
        }
        Map<String, Object> transactional = Map.of(
                ProducerConfig.TRANSACTIONAL_ID_CONFIG,
                kafka.prefixed("janitor-" + Ids.random(4)),
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                10_000);
        try (Producer<String, byte[]> producer = kafka.producer("janitor", transactional)) {
            producer.initTransactions();
            producer.beginTransaction();
            used.keySet().forEach(partition -> {
                var _ = producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), null, null));
            });
            producer.flush();
            producer.abortTransaction();
        }
    }

    /// Removes from a queue what its group has finished.
    private void truncate(Admin admin, String group) throws ExecutionException, InterruptedException {
        Map<TopicPartition, RecordsToDelete> finished = new HashMap<>();
        admin.listConsumerGroupOffsets(kafka.prefixed(group))
                .partitionsToOffsetAndMetadata()
                .get()
                .forEach((partition, offset) -> finished.put(partition, RecordsToDelete.beforeOffset(offset.offset())));
        admin.deleteRecords(finished).all().get();
    }

    /// Shows the ledger each segment once, when it is older than any write that could still come to point to it.
    private void sweep(KafkaConsumer<String, byte[]> consumer, Topic topic, CommandLog commands, Loop running) {
        long cutoff = Instant.now().minus(grace).toEpochMilli();
        for (TopicPartition partition : kafka.partitions(consumer, topic)) {
            consumer.assign(List.of(partition));
            long end = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
            boolean old = true;
            while (old && running.running() && consumer.position(partition) < end) {
                Map<Scope, List<SegmentKey>> sighted = new HashMap<>();
                for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(500))) {
                    if (record.timestamp() > cutoff) {
                        consumer.seek(partition, record.offset());
                        old = false;
                        break;
                    }
                    if (record.value() != null) {
                        SegmentKey segment = SegmentKey.parse(record.key());
                        sighted.computeIfAbsent(segment.scope(), _ -> new ArrayList<>())
                                .add(segment);
                    }
                }
                sighted.forEach(
                        (scope, segments) -> Sends.await(commands.append(new Command.Sighted(scope, segments))));
            }
            consumer.commitSync();
        }
    }
}
