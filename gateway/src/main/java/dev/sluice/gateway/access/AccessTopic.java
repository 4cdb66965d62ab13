package dev.sluice.gateway.access;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Journal;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.Format;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// Keeps a [Registry] in step with the `access` topic.
public final class AccessTopic implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Journal journal;
    private final Registry registry = new Registry(_ -> this::append);
    private final ConcurrentNavigableMap<Long, CompletableFuture<Boolean>> waiting = new ConcurrentSkipListMap<>();
    private final Loop loop;

    /// The offset of the next record to apply.
    private volatile long position;

    /// Returns once the registry holds all that the topic does.
    public AccessTopic(Kafka kafka) {
        this.journal = new Journal(kafka, Topic.ACCESS);
        CompletableFuture<Long> end = new CompletableFuture<>();
        this.loop = Loop.start("access", running -> follow(running, end));
        Sends.await(end.thenCompose(this::reached));
    }

    public Registry registry() {
        return registry;
    }

    @Override
    public void close() {
        loop.close();
        journal.close();
    }

    private CompletableFuture<?> append(String key, @Nullable AccessEntry entry) {
        return journal.append(key, entry)
                .thenCompose(offset -> reached(offset + 1).orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    private CompletableFuture<Boolean> reached(long offset) {
        CompletableFuture<Boolean> reached = waiting.computeIfAbsent(offset, _ -> new CompletableFuture<>());
        wake();
        return reached;
    }

    private void wake() {
        Map<Long, CompletableFuture<Boolean>> due = waiting.headMap(position, true);
        due.forEach((offset, reached) -> {
            waiting.remove(offset);
            reached.complete(true);
        });
    }

    private void follow(Loop running, CompletableFuture<Long> end) {
        TopicPartition partition = journal.partition();
        try (KafkaConsumer<String, byte[]> consumer = journal.reader()) {
            consumer.seek(partition, position);
            end.complete(requireNonNull(consumer.endOffsets(List.of(partition)).get(partition)));
            while (running.running()) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                    registry.apply(
                            record.key(),
                            record.value() == null ? null : Format.read(record.value(), AccessEntry.class));
                }
                position = consumer.position(partition);
                wake();
            }
        }
    }
}
