package dev.sluice.app.server;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.BlobWriter;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/// New topics on a broker, where a test plays the topology.
final class TestingLog implements AutoCloseable {
    private static final Scope SCOPE = Scope.DEFAULT;

    final Kafka kafka;
    private final int partitions;
    private final Blobs blobs;
    private final Producer<String, byte[]> catalog;

    TestingLog(EmbeddedBroker broker, int partitions) {
        this.kafka = new Kafka(broker.clientProperties(), Ids.random(4) + ".");
        this.partitions = partitions;
        TopicSetup.ensure(kafka, Settings.of(Map.of()), partitions);
        this.blobs = new Blobs(kafka, "test", Map.of());
        this.catalog = kafka.producer("test", Map.of(ProducerConfig.LINGER_MS_CONFIG, 1000));
    }

    /// In one batch, so that the indexer gets them in one poll.
    void publish(CatalogEntry... entries) {
        for (CatalogEntry entry : entries) {
            int partition = CatalogEntry.partition(entry.key(), partitions);
            var _ = catalog.send(
                    new ProducerRecord<>(kafka.name(Topic.CATALOG), partition, entry.key(), Format.write(entry)));
        }
        catalog.flush();
    }

    CatalogEntry.Document parsed(String id, long version, List<String> texts) {
        BlobWriter blob = blobs.create(SCOPE, BlobRef.Kind.CHUNKS, id);
        for (int i = 0; i < texts.size(); i++) {
            ChunkStreams.write(new Chunk(i, texts.get(i), "", null, null, null), blob);
        }
        CatalogEntry.Revision revision =
                new CatalogEntry.Revision(version, "track", new Label(id, id, Map.of(), List.of()), 1, "");
        Content content = new Content(blob.finish().join(), texts.size(), 1, "text/plain");
        return new CatalogEntry.Document(
                SCOPE,
                id,
                id,
                Instant.EPOCH,
                Instant.EPOCH,
                revision,
                CatalogEntry.State.PARSED,
                null,
                new CatalogEntry.Live(revision, content, List.of()),
                false);
    }

    /// Those in the first partition of `commands`.
    List<Command.Mark> marks() {
        KafkaConsumer<String, byte[]> consumer = kafka.consumer("test", Map.of());
        try {
            TopicPartition partition = new TopicPartition(kafka.name(Topic.COMMANDS), 0);
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            List<Command.Mark> marks = new ArrayList<>();
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> {
                    if (Format.read(record.value(), Command.class) instanceof Command.Indexed indexed) {
                        marks.addAll(indexed.marks());
                    }
                });
            }
            return marks;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public void close() {
        blobs.close();
        catalog.close();
    }
}
