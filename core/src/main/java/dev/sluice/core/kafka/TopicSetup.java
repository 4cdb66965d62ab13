package dev.sluice.core.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Creates the topics, and checks those that exist. No topic that holds work or knowledge drops a record for its age:
/// only a tombstone or a consumer's progress does.
public final class TopicSetup {
    private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);

    /// Kafka Streams would create it with the broker's default replication.
    private static final String CHANGELOG = "ledger-books-changelog";

    private static final int USUAL_REPLICAS = 3;
    private static final int MOST_LOOKS = 100;

    private TopicSetup() {}

    /// Partition counts never change, since versions and order depend on them.
    public static void ensure(Kafka kafka, Settings settings, int partitions) {
        List<TopicPlan> plans = new ArrayList<>(Stream.of(Topic.values())
                .map(topic -> plan(kafka.name(topic), topic, settings))
                .toList());
        plans.add(new TopicPlan(kafka.prefixed(CHANGELOG), false, compacted(settings)));
        try (Admin admin = kafka.admin()) {
            int replicas = settings.find(Keys.REPLICAS).orElse(usualReplicas(admin));
            Set<String> names = admin.listTopics().names().get();
            Map<Boolean, List<TopicPlan>> existing =
                    plans.stream().collect(Collectors.partitioningBy(plan -> names.contains(plan.name())));
            Map<String, Integer> counts = check(admin, requireNonNull(existing.get(true)), replicas);
            create(
                    admin,
                    requireNonNull(existing.get(false)),
                    counts.getOrDefault(kafka.name(Topic.COMMANDS), partitions),
                    replicas);
            limitInflation(admin, kafka.name(Topic.INBOX));
        } catch (ExecutionException | KafkaException | InterruptedException e) {
            throw new StartupException(
                    "Cannot set up the topics: "
                            + requireNonNullElse(e.getCause(), e).getMessage() + " Check " + Keys.KAFKA_BOOTSTRAP.key()
                            + " and " + Keys.KAFKA_CLIENT_PREFIX + "*.",
                    e);
        }
    }

    /// The brokers that are up may be few of those that the cluster is meant to have, which its own topics tell.
    private static int usualReplicas(Admin admin) throws ExecutionException, InterruptedException {
        Collection<Node> brokers = admin.describeCluster().nodes().get();
        ConfigResource broker = new ConfigResource(
                ConfigResource.Type.BROKER, brokers.iterator().next().idString());
        int meant;
        try {
            ConfigEntry entry = requireNonNull(
                            admin.describeConfigs(List.of(broker)).all().get().get(broker))
                    .get("offsets.topic.replication.factor");
            meant = entry == null ? 1 : Integer.parseInt(entry.value());
        } catch (ExecutionException notAllowed) {
            meant = 1;
        }
        return Math.min(USUAL_REPLICAS, Math.max(brokers.size(), meant));
    }

    private static TopicPlan plan(String name, Topic topic, Settings settings) {
        Map<String, String> config = topic.compacted() ? compacted(settings) : queue(settings);
        if (topic == Topic.AUDIT || topic == Topic.EVENTS) {
            Duration keep = settings.get(topic == Topic.AUDIT ? Keys.KEEP_AUDIT : Keys.KEEP_EVENTS);
            config.put(TopicConfig.RETENTION_MS_CONFIG, Long.toString(keep.toMillis()));
        } else if (topic == Topic.INBOX) {
            config.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Kafka.MAX_INBOX_RECORD_BYTES));
            // The broker's clock decides when a segment closes, whatever times the producers send.
            config.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        }
        return new TopicPlan(name, topic == Topic.ACCESS || topic == Topic.AUDIT, config);
    }

    /// A small compressed record could otherwise unpack to more than a node's heap. Older brokers lack the setting.
    private static void limitInflation(Admin admin, String inbox) throws InterruptedException {
        String key = TopicConfig.MAX_DECOMPRESSED_MESSAGE_BYTES_CONFIG;
        int limit = 2 * Kafka.MAX_INBOX_FILE_BYTES;
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, inbox);
        try {
            ConfigEntry actual = requireNonNull(
                            admin.describeConfigs(List.of(topic)).all().get().get(topic))
                    .get(key);
            if (actual != null && actual.value() != null && Long.parseLong(actual.value()) > limit) {
                admin.incrementalAlterConfigs(Map.of(topic, List.of(set(key, Integer.toString(limit)))))
                        .all()
                        .get();
            }
        } catch (ExecutionException e) {
            LOG.warn("Cannot set {}={} on {}: {}", key, limit, inbox, e.getMessage());
        }
    }

    private static AlterConfigOp set(String key, String value) {
        return new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
    }

    /// Changes nothing unless all pass. Gives each topic's number of partitions.
    private static Map<String, Integer> check(Admin admin, List<TopicPlan> plans, int replicas)
            throws ExecutionException, InterruptedException {
        Map<String, TopicDescription> topics = describe(admin, plans);
        Map<ConfigResource, Config> configs = admin.describeConfigs(
                        plans.stream().map(TopicSetup::resource).toList())
                .all()
                .get();
        Map<ConfigResource, Collection<AlterConfigOp>> updates = new HashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        for (TopicPlan plan : plans) {
            TopicDescription topic = requireNonNull(topics.get(plan.name()));
            Config config = requireNonNull(configs.get(resource(plan)));
            plan.check(topic, config, replicas);
            plan.changes(config)
                    .forEach((key, value) -> updates.computeIfAbsent(resource(plan), _ -> new ArrayList<>())
                            .add(set(key, value)));
            counts.put(plan.name(), topic.partitions().size());
        }
        admin.incrementalAlterConfigs(updates).all().get();
        return counts;
    }

    private static void create(Admin admin, List<TopicPlan> plans, int partitions, int replicas)
            throws ExecutionException, InterruptedException {
        List<NewTopic> topics = new ArrayList<>();
        for (TopicPlan plan : plans) {
            Map<String, String> config = new HashMap<>(plan.config());
            config.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, replicas > 2 ? "2" : "1");
            topics.add(new NewTopic(plan.name(), plan.single() ? 1 : partitions, (short) replicas).configs(config));
        }
        for (Future<Void> creation : admin.createTopics(topics).values().values()) {
            try {
                creation.get();
            } catch (ExecutionException e) {
                // Another node may have been quicker.
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
        describe(admin, plans);
    }

    /// Waits for new topics, of which brokers learn a moment after their creation.
    private static Map<String, TopicDescription> describe(Admin admin, List<TopicPlan> plans)
            throws ExecutionException, InterruptedException {
        for (int looks = 1; ; looks++) {
            try {
                return admin.describeTopics(plans.stream().map(TopicPlan::name).toList())
                        .allTopicNames()
                        .get();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException) || looks == MOST_LOOKS) {
                    throw e;
                }
                LockSupport.parkNanos(Duration.ofMillis(10L * looks).toNanos());
            }
        }
    }

    private static ConfigResource resource(TopicPlan plan) {
        return new ConfigResource(ConfigResource.Type.TOPIC, plan.name());
    }

    private static Map<String, String> compacted(Settings settings) {
        Map<String, String> config = common(settings);
        config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
        config.put(
                TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG,
                Long.toString(Erasure.of(settings).step().toMillis()));
        return config;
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
                TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false",
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Kafka.MAX_RECORD_BYTES),
                TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(128 << 20),
                TopicConfig.SEGMENT_MS_CONFIG,
                        Long.toString(Erasure.of(settings).step().toMillis())));
    }
}
