package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Loop;
import dev.sluice.core.Service;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.metrics.KafkaMeters;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.jspecify.annotations.Nullable;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Runs [LedgerTopology], exactly once.
public final class LedgerService implements Service {
    static final String APPLICATION = "ledger";

    private static final String ERASE_STEP = "sluice.erase.step";
    private static final Logger LOG = LoggerFactory.getLogger(LedgerService.class);

    private final KafkaStreams streams;

    private final @Nullable Loop watch;

    private LedgerService(KafkaStreams streams, @Nullable Loop watch) {
        this.watch = watch;
        this.streams = streams;
    }

    /// @param nodeId the same after a restart, so that the group does not wait for the member that died
    public static LedgerService start(Kafka kafka, Settings settings, Path stateFolder, String nodeId) {
        loadRocks(stateFolder);
        boolean alone = !settings.isSet(Keys.KAFKA_BOOTSTRAP);
        StrayTransactions strays = new StrayTransactions(kafka, kafka.prefixed(APPLICATION));
        strays.abortOwn(stateFolder, alone);
        Properties config = new Properties();
        config.putAll(kafka.clientProperties());
        // The default names the node, which StrayTransactions relies on.
        config.remove(StreamsConfig.CLIENT_ID_CONFIG);
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, kafka.prefixed(APPLICATION));
        config.put(StreamsConfig.STATE_DIR_CONFIG, stateFolder.toString());
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        // The state then outlives a crash, and only its last changes are restored.
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, SmallRocks.class);
        config.put(StreamsConfig.METRIC_REPORTER_CLASSES_CONFIG, KafkaMeters.class.getName());
        config.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        config.put(ERASE_STEP, TopicSetup.step(settings));
        // Nothing is visible downstream before a commit, and a document passes here three times.
        config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 30);
        config.put(StreamsConfig.POLL_MS_CONFIG, 15);
        config.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG), nodeId);
        config.put(StreamsConfig.restoreConsumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG), 50);
        config.put(StreamsConfig.producerPrefix(ProducerConfig.COMPRESSION_TYPE_CONFIG), "lz4");
        config.put(StreamsConfig.producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG), 256 << 10);
        config.put(StreamsConfig.producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), Kafka.MAX_RECORD_BYTES);
        config.put(StreamsConfig.producerPrefix(ProducerConfig.RETRY_BACKOFF_MS_CONFIG), 5);
        // A transaction's first batch is often told to wait for the one before, and batches behind it would be refused.
        config.put(StreamsConfig.producerPrefix(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION), 1);
        // Deleting the largest archive is one transaction.
        config.put(StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG), 120_000);

        KafkaStreams streams = new KafkaStreams(LedgerTopology.build(kafka, settings), config);
        streams.setUncaughtExceptionHandler(failure -> {
            LOG.error("The ledger failed and starts again", failure);
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        });
        streams.start();
        return new LedgerService(streams, alone ? null : Loop.start("stray-transactions", strays::watchOthers));
    }

    @Override
    public boolean ready() {
        return streams.state() == KafkaStreams.State.RUNNING;
    }

    @Override
    public void close() {
        streams.close(Duration.ofSeconds(10));
        if (watch != null) {
            watch.close();
        }
    }

    /// By itself RocksDB would leave another copy of its library in the temporary folder after every crash.
    private static void loadRocks(Path folder) {
        try {
            NativeLibraryLoader.getInstance()
                    .loadLibrary(Files.createDirectories(folder).toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Keeps each partition's store small in memory, and rewrites its files in time to erase what was deleted.
    public static final class SmallRocks implements RocksDBConfigSetter {
        @Override
        public void setConfig(String store, Options options, Map<String, Object> config) {
            options.setWriteBufferSize(8 << 20);
            options.setPeriodicCompactionSeconds(((Duration) requireNonNull(config.get(ERASE_STEP))).toSeconds() + 1);
        }

        @Override
        public void close(String store, Options options) {}
    }
}
