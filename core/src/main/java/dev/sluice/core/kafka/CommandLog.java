package dev.sluice.core.kafka;

import dev.sluice.core.records.Command;
import dev.sluice.core.records.Format;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/// Appends to `commands`. Commands appended by one thread keep their order. Thread-safe.
public final class CommandLog implements AutoCloseable {
    private final String topic;
    private final Producer<String, byte[]> producer;

    public CommandLog(Kafka kafka, String purpose, Map<String, ?> producerOverrides) {
        this.topic = kafka.name(Topic.COMMANDS);
        this.producer = kafka.producer(purpose, producerOverrides);
    }

    /// The command's version, once it is safe. After a failure the command may or may not be in the log.
    public CompletableFuture<Long> append(Command command) {
        return Sends.send(producer, new ProducerRecord<>(topic, command.scope().key(), Format.write(command)));
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
    }
}
