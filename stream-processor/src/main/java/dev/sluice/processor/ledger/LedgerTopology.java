package dev.sluice.processor.ledger;

import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.SegmentKey;
import dev.sluice.core.settings.Settings;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.Stores;

/// ```
/// commands -> ledger -> jobs, extractions
///                    -> catalog, events
///                    -> blobs, knowledge (tombstones only)
/// ```
public final class LedgerTopology {
    static final String STORE = "books";

    private static final String LEDGER = "ledger";

    private LedgerTopology() {}

    public static Topology build(Kafka kafka, Settings settings) {
        Topology topology = new Topology();
        topology.addSource(
                Topic.COMMANDS.name(),
                new StringDeserializer(),
                new ByteArrayDeserializer(),
                kafka.name(Topic.COMMANDS));
        topology.addProcessor(LEDGER, () -> new LedgerProcessor(settings), Topic.COMMANDS.name());
        topology.addStateStore(
                Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray()),
                LEDGER);
        addSink(topology, kafka, Topic.JOBS, CatalogEntry::partition);
        addSink(topology, kafka, Topic.EXTRACTIONS, CatalogEntry::partition);
        addSink(topology, kafka, Topic.CATALOG, CatalogEntry::partition);
        addSink(topology, kafka, Topic.EVENTS, CatalogEntry::partition);
        addSink(topology, kafka, Topic.BLOBS, LedgerTopology::bySegment);
        addSink(topology, kafka, Topic.KNOWLEDGE, LedgerTopology::bySegment);
        return topology;
    }

    @SuppressWarnings("removal") // The method that is to go is the only abstract one of StreamPartitioner.
    private static void addSink(
            Topology topology, Kafka kafka, Topic topic, BiFunction<String, Integer, Integer> partition) {
        StreamPartitioner<String, byte[]> partitioner =
                (_, key, _, count) -> Optional.of(Set.of(partition.apply(key, count)));
        topology.addSink(
                topic.name(),
                kafka.name(topic),
                new StringSerializer(),
                new ByteArraySerializer(),
                partitioner,
                LEDGER);
    }

    private static int bySegment(String key, int partitions) {
        return Objects.checkIndex(SegmentKey.parse(key).partition(), partitions);
    }
}
