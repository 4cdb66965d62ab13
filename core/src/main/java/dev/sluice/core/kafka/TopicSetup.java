package dev.sluice.core.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;

/// Creates the topics. None but `audit` ever drops a record for its age: only a tombstone or a consumer's progress
/// does.
public final class TopicSetup {
    private TopicSetup() {}

    /// Erasure takes several waits in a row: for a segment to close, for the cleaner, and for a tick before each.
    /// This is the length of one.
    public static Duration step(Settings settings) {
        return Collections.max(List.of(settings.get(Keys.ERASE_TIME).dividedBy(8), Duration.ofMillis(100)));
    }

    /// The configuration of a compacted topic.
    public static Map<String, String> compacted(Settings settings) {
        Map<String, String> config = common(settings);
        config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
        config.put(
                TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG,
                Long.toString(step(settings).toMillis()));
        return config;
    }

    /// Creates the topics that are missing, and gives the others today's configuration. Partition counts never change.
    public static void ensure(Kafka kafka, Settings settings, int partitions) {
        try (Admin admin = kafka.admin()) {
            Map<String, Map<String, String>> configs = new HashMap<>();
            for (Topic topic : Topic.values()) {
                configs.put(kafka.name(topic), topic.compacted() ? compacted(settings) : queue(settings));
            }
            requireNonNull(configs.get(kafka.name(Topic.AUDIT)))
                    .put(
                            TopicConfig.RETENTION_MS_CONFIG,
                            Long.toString(settings.get(Keys.KEEP_AUDIT).toMillis()));
            Set<String> single = Set.of(kafka.name(Topic.ACCESS), kafka.name(Topic.AUDIT));
            List<NewTopic> topics = configs.entrySet().stream()
                    .map(topic -> new NewTopic(
                                    topic.getKey(),
                                    Optional.of(single.contains(topic.getKey()) ? 1 : partitions),
                                    Optional.empty())
                            .configs(topic.getValue()))
                    .toList();
            Map<ConfigResource, Collection<AlterConfigOp>> updates = new HashMap<>();
            for (var creation : admin.createTopics(topics).values().entrySet()) {
                if (existed(creation.getValue())) {
                    updates.put(
                            new ConfigResource(ConfigResource.Type.TOPIC, creation.getKey()),
                            assignments(requireNonNull(configs.get(creation.getKey()))));
                }
            }
            admin.incrementalAlterConfigs(updates).all().get();
        } catch (ExecutionException | KafkaException | InterruptedException e) {
            throw new StartupException(
                    "Cannot set up the topics: "
                            + requireNonNullElse(e.getCause(), e).getMessage() + " Check " + Keys.KAFKA_BOOTSTRAP.key()
                            + " and " + Keys.KAFKA_CLIENT_PREFIX + "*.",
                    e);
        }
    }

    private static boolean existed(Future<Void> creation) throws ExecutionException, InterruptedException {
        try {
            creation.get();
            return false;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TopicExistsException) {
                return true;
            }
            throw e;
        }
    }

    private static List<AlterConfigOp> assignments(Map<String, String> config) {
        return config.entrySet().stream()
                .map(entry ->
                        new AlterConfigOp(new ConfigEntry(entry.getKey(), entry.getValue()), AlterConfigOp.OpType.SET))
                .toList();
    }

    private static Map<String, String> queue(Settings settings) {
        Map<String, String> config = common(settings);
        config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
        config.put(TopicConfig.RETENTION_MS_CONFIG, "-1");
        config.put(TopicConfig.RETENTION_BYTES_CONFIG, "-1");
        return config;
    }

    private static Map<String, String> common(Settings settings) {
        return new HashMap<>(Map.of(
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Kafka.MAX_RECORD_BYTES),
                TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(128 << 20),
                TopicConfig.SEGMENT_MS_CONFIG, Long.toString(step(settings).toMillis())));
    }
}
