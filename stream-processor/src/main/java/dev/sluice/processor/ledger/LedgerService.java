package dev.sluice.processor.ledger;

import dev.sluice.core.Loop;
import dev.sluice.core.Service;
import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.metrics.KafkaMeters;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Runs [LedgerTopology], exactly once.
public final class LedgerService implements Service {
    static final String APPLICATION = "ledger";

    private static final Logger LOG = LoggerFactory.getLogger(LedgerService.class);

    private final KafkaStreams streams;

    private final Loop watch;

    private LedgerService(KafkaStreams streams, Loop watch) {
        this.watch = watch;
        this.streams = streams;
    }

    /// @param nodeId the same after a restart, so that the group does not wait for the member that died
    public static LedgerService start(Kafka kafka, Settings settings, Path stateFolder, String nodeId) {
        Rocks.load(stateFolder);

        Properties config = new Properties();
        config.putAll(kafka.clientProperties());
        // The default names the node, which StrayTransactions relies on.
        config.remove(StreamsConfig.CLIENT_ID_CONFIG);
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, kafka.prefixed(APPLICATION));
        config.put(StreamsConfig.STATE_DIR_CONFIG, stateFolder.toString());
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        // Writes reach RocksDB only when their transaction commits.
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, Rocks.class);
        config.put(StreamsConfig.METRIC_REPORTER_CLASSES_CONFIG, KafkaMeters.class.getName());
        config.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        config.put(Rocks.ERASE_STEP, Erasure.of(settings).step());
        // Under load. While there is little to do, LedgerProcessor commits at once.
        config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 200);
        config.put(StreamsConfig.POLL_MS_CONFIG, 50);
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
        boolean alone = !settings.isSet(Keys.KAFKA_BOOTSTRAP);
        StrayTransactions strays = new StrayTransactions(kafka, kafka.prefixed(APPLICATION));
        Loop watch = Loop.start("stray-transactions", loop -> {
            strays.abortOwn(loop, stateFolder, alone, () -> streams.state() == KafkaStreams.State.RUNNING);
            if (alone) {
                loop.finish();
            } else {
                strays.watchOthers(loop);
            }
        });
        streams.start();
        return new LedgerService(streams, watch);
    }

    @Override
    public boolean ready() {
        return streams.state() == KafkaStreams.State.RUNNING;
    }

    @Override
    public void close() {
        streams.close(Duration.ofSeconds(10));
        watch.close();
    }
}
