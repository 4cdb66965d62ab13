package dev.sluice.ingest;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Loop;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.metrics.Meters;
import dev.sluice.core.records.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/// Turns the records of `inbox` into commands. Ingest nodes share its partitions. A record's offset is committed only
/// once its command is safe, and the ledger ignores a record that it has had.
final class Inbox {

    /// How long it may take this node to hear of a knowledge base that another has just made.
    private static final Duration NEWS_TIME = Duration.ofMillis(500);

    private static final Duration LOOK_FOR_ROOM = Duration.ofMillis(250);

    /// A full backlog pauses every node alike, so there is nobody to hand the partitions to meanwhile.
    private static final int LONGEST_PAUSE_MILLIS = (int) Duration.ofDays(1).toMillis();

    private final Kafka kafka;
    private final InboxFormat format;
    private final Supplier<InboxBatch> batches;
    private final InboxPace pace;
    private final Backpressure backpressure;
    private final Quotas quotas;
    private final CommandLog commands;

    Inbox(
            Kafka kafka,
            InboxFormat format,
            Supplier<InboxBatch> batches,
            InboxPace pace,
            Backpressure backpressure,
            Quotas quotas,
            CommandLog commands) {
        this.kafka = kafka;
        this.format = format;
        this.batches = batches;
        this.pace = pace;
        this.backpressure = backpressure;
        this.quotas = quotas;
        this.commands = commands;
    }

    void follow(String nodeId, Loop loop) {
        Map<String, Object> config = Map.of(
                ConsumerConfig.GROUP_ID_CONFIG,
                kafka.name(Topic.INBOX),
                ConsumerConfig.GROUP_INSTANCE_ID_CONFIG,
                nodeId,
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                InboxPolls.RECORDS_A_POLL,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                4 << 20,
                ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG,
                LONGEST_PAUSE_MILLIS,
                ConsumerConfig.CONNECTIONS_MAX_IDLE_MS_CONFIG,
                LONGEST_PAUSE_MILLIS);
        KafkaConsumer<String, byte[]> consumer = kafka.consumer("inbox", config);
        try {
            consumer.subscribe(List.of(kafka.name(Topic.INBOX)));
            while (loop.running()) {
                ConsumerRecords<String, byte[]> polled = InboxPolls.next(consumer);
                for (TopicPartition partition : polled.partitions()) {
                    if (!take(partition.partition(), polled.records(partition), loop)) {
                        return;
                    }
                }
                if (!polled.nextOffsets().isEmpty()) {
                    consumer.commitAsync(polled.nextOffsets(), null);
                }
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /// @return false if the loop was closed first
    private boolean take(int partition, List<ConsumerRecord<String, byte[]>> records, Loop loop) {
        long bytes = records.stream()
                .mapToLong(record -> Math.max(0, record.serializedValueSize()))
                .sum();
        if (bytes > 0 && !awaitRoom(bytes, loop)) {
            return false;
        }
        List<InboxRecord> asked = records.stream().map(format::read).toList();
        boolean fresh = System.currentTimeMillis() - records.getLast().timestamp() < NEWS_TIME.toMillis();
        if (fresh && asked.stream().anyMatch(Inbox::namesUnknownScope) && loop.pause(NEWS_TIME)) {
            asked = records.stream().map(format::read).toList();
        }
        InboxBatch batch = batches.get();
        for (int index = 0; index < records.size(); index++) {
            if (!batch.takes(records.get(index))) {
                send(partition, batch);
                batch = batches.get();
            }
            if (asked.get(index) instanceof InboxRecord.Malformed malformed) {
                Meters.refused(malformed.problem().code());
            }
            batch.add(records.get(index), asked.get(index));
        }
        send(partition, batch);
        return true;
    }

    /// One batch is safe before the next is sent: the ledger would take a record that came late for a repeat.
    private void send(int partition, InboxBatch batch) {
        List<CompletableFuture<Long>> sent = new ArrayList<>();
        batch.letters().forEach((scope, letters) -> {
            String requestId = pace.admit(scope, letters);
            sent.add(commands.append(new Command.Inbox(scope, partition, letters, quotas.allowance(scope), requestId)));
        });
        sent.forEach(Sends::await);
    }

    private boolean awaitRoom(long bytes, Loop loop) {
        while (true) {
            try {
                backpressure.check(bytes);
                return true;
            } catch (SluiceException full) {
                if (!loop.pause(LOOK_FOR_ROOM)) {
                    return false;
                }
            }
        }
    }

    private static boolean namesUnknownScope(InboxRecord record) {
        return record instanceof InboxRecord.Malformed malformed
                && Set.of(ErrorCode.TENANT_NOT_FOUND, ErrorCode.KB_NOT_FOUND)
                        .contains(malformed.problem().code());
    }
}
