package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.SegmentKey;
import dev.sluice.core.settings.Settings;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/// ```
/// commands -> ledger -> jobs, extractions
///                    -> catalog, events
///                    -> blobs, knowledge (tombstones only)
/// ```
public final class LedgerTopology {
    static final String STORE = "books";

    private static final String LEDGER = "ledger";
    private static final String APPLIED = "applied";
    private static final Duration WALK_INTERVAL = Duration.ofMillis(50);
    private static final Duration EXPIRY_INTERVAL = Duration.ofSeconds(10);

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

    private static final class LedgerProcessor
            implements Processor<String, byte @Nullable [], String, byte @Nullable []> {
        private final Settings settings;
        private Consumer<Command> apply = _ -> {};
        private @Nullable Cancellable walking;

        LedgerProcessor(Settings settings) {
            this.settings = settings;
        }

        @Override
        public void init(ProcessorContext<String, byte @Nullable []> context) {
            Books books = new Books(context);
            Ledger ledger = new Ledger(books, settings);
            // Every punctuation costs a transaction, so the quick one runs only while there is a walk.
            Runnable keepWalking = () -> {
                if (walking == null && ledger.isWalking()) {
                    walking = context.schedule(WALK_INTERVAL, PunctuationType.WALL_CLOCK_TIME, _ -> walk(ledger));
                }
            };
            apply = command -> {
                long offset = context.recordMetadata().orElseThrow().offset();
                // A cluster forgets the position of a group that has been away for a week, and the log is then read
                // again.
                if (offset <= requireNonNullElse(books.get(APPLIED, Long.class), -1L)) {
                    return;
                }
                books.put(APPLIED, offset);
                ledger.apply(command, offset);
                if (command instanceof Command.Whole) {
                    keepWalking.run();
                }
            };
            keepWalking.run();
            context.schedule(EXPIRY_INTERVAL, PunctuationType.WALL_CLOCK_TIME, _ -> ledger.expire());
            context.schedule(TopicSetup.step(settings), PunctuationType.WALL_CLOCK_TIME, _ -> ledger.tick());
        }

        private void walk(Ledger ledger) {
            ledger.walk();
            if (walking != null && !ledger.isWalking()) {
                walking.cancel();
                walking = null;
            }
        }

        @Override
        public void process(Record<String, byte @Nullable []> record) {
            byte[] value = record.value();
            if (value != null) {
                apply.accept(Format.read(value, Command.class));
            }
        }
    }
}
