package dev.sluice.core.kafka;

import dev.sluice.core.Ids;
import dev.sluice.core.metrics.KafkaMeters;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/// The way to one Kafka cluster: the names of Sluice's topics there, and clients set up for them.
public final class Kafka {
    /// The largest record on `commands`, `jobs` and `catalog`. Segments of bytes stay under a stock broker's 1 MiB.
    public static final int MAX_RECORD_BYTES = 8 << 20;

    /// The largest file on `inbox`.
    public static final int MAX_INBOX_FILE_BYTES = 16 << 20;

    /// The largest record there, with its key and headers.
    public static final int MAX_INBOX_RECORD_BYTES = MAX_INBOX_FILE_BYTES + (1 << 20);

    /// The most that a broker may unpack a record to. A small compressed one could otherwise outgrow a node's heap.
    public static final int MAX_DECOMPRESSED_BYTES = 2 * MAX_INBOX_FILE_BYTES;

    /// For a producer that a caller waits for: with Kafka down, the caller hears so within ten seconds.
    public static final Map<String, Object> IMPATIENT = Map.of(
            ProducerConfig.MAX_BLOCK_MS_CONFIG, 7_000,
            ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 6_900,
            ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 7_000);

    private final Map<String, Object> client;
    private final String prefix;

    /// @param client what every client needs: the bootstrap servers, and TLS or SASL settings
    public Kafka(Map<String, ?> client, String prefix) {
        this.client = Map.copyOf(client);
        this.prefix = prefix;
    }

    public String name(Topic topic) {
        return prefixed(topic.name().toLowerCase(Locale.ROOT));
    }

    /// The name of a group or application of this Sluice.
    public String prefixed(String name) {
        return prefix + name;
    }

    public Map<String, Object> clientProperties() {
        return client;
    }

    public String clusterId() {
        try (Admin admin = admin()) {
            return Sends.await(
                    admin.describeCluster().clusterId().toCompletionStage().toCompletableFuture());
        }
    }

    public Admin admin() {
        return Admin.create(properties("admin", Map.of(), Map.of()));
    }

    /// An idempotent producer whose acknowledgements mean that all in-sync replicas have the record.
    public KafkaProducer<String, byte[]> producer(String purpose, Map<String, ?> overrides) {
        Map<String, ?> defaults = Map.of(
                ProducerConfig.ACKS_CONFIG,
                "all",
                ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG,
                true,
                ProducerConfig.COMPRESSION_TYPE_CONFIG,
                "lz4",
                ProducerConfig.LINGER_MS_CONFIG,
                0,
                ProducerConfig.BATCH_SIZE_CONFIG,
                256 << 10,
                ProducerConfig.BUFFER_MEMORY_CONFIG,
                16 << 20,
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                MAX_RECORD_BYTES);
        return new KafkaProducer<>(
                properties(purpose, defaults, overrides), new StringSerializer(), new ByteArraySerializer());
    }

    /// A consumer that reads committed records, from the start unless told otherwise, and commits nothing by itself.
    public KafkaConsumer<String, byte[]> consumer(String purpose, Map<String, ?> overrides) {
        Map<String, ?> defaults = Map.of(
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false);
        return new KafkaConsumer<>(
                properties(purpose, defaults, overrides), new StringDeserializer(), new ByteArrayDeserializer());
    }

    /// The partitions of a topic, in order.
    public List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer, Topic topic) {
        return IntStream.range(0, consumer.partitionsFor(name(topic)).size())
                .mapToObj(partition -> new TopicPartition(name(topic), partition))
                .toList();
    }

    private Map<String, Object> properties(String purpose, Map<String, ?> defaults, Map<String, ?> overrides) {
        Map<String, Object> properties = new HashMap<>(client);
        properties.put(CommonClientConfigs.CLIENT_ID_CONFIG, prefixed(purpose) + "-" + Ids.random(3));
        properties.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, KafkaMeters.class.getName());
        properties.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        properties.putAll(defaults);
        properties.putAll(overrides);
        return properties;
    }
}
