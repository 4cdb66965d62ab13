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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Creates the topics, and holds those that exist to their [TopicPlan].
public final class TopicSetup {
    private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);

    private static final int USUAL_REPLICAS = 3;
    private static final int MOST_LOOKS = 100;

    private TopicSetup() {}

    /// Partition counts never change, since versions and order depend on them.
    public static void ensure(Kafka kafka, Settings settings, int partitions) {
        try (Admin admin = kafka.admin()) {
            int replicas = settings.isSet(Keys.REPLICAS) ? settings.get(Keys.REPLICAS) : usualReplicas(admin);
            Set<String> names = admin.listTopics().names().get();
            List<TopicPlan> plans = TopicPlan.all(kafka, settings);
            List<TopicPlan> existing =
                    plans.stream().filter(plan -> names.contains(plan.name())).toList();
            List<TopicPlan> missing =
                    plans.stream().filter(plan -> !names.contains(plan.name())).toList();
            Map<String, TopicDescription> topics = describe(admin, existing);
            Map<ConfigResource, Config> configs = admin.describeConfigs(
                            existing.stream().map(plan -> resource(plan.name())).toList())
                    .all()
                    .get();
            update(admin, existing, topics, configs, replicas);
            TopicDescription commands = topics.get(kafka.name(Topic.COMMANDS));
            create(
                    admin,
                    missing,
                    commands == null ? partitions : commands.partitions().size(),
                    replicas);
            ConfigResource inbox = resource(kafka.name(Topic.INBOX));
            limitInflation(admin, inbox, configs.get(inbox));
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
            ConfigEntry entry = config(admin, broker).get("offsets.topic.replication.factor");
            meant = entry == null ? 1 : Integer.parseInt(entry.value());
        } catch (ExecutionException notAllowed) {
            meant = 1;
        }
        return Math.min(USUAL_REPLICAS, Math.max(brokers.size(), meant));
    }

    /// Older brokers lack the setting, so it is in no plan.
    ///
    /// @param known null for a topic that has just been created
    private static void limitInflation(Admin admin, ConfigResource inbox, @Nullable Config known)
            throws InterruptedException {
        String key = TopicConfig.MAX_DECOMPRESSED_MESSAGE_BYTES_CONFIG;
        int limit = Kafka.MAX_DECOMPRESSED_BYTES;
        try {
            ConfigEntry actual = (known == null ? config(admin, inbox) : known).get(key);
            if (actual != null && actual.value() != null && Long.parseLong(actual.value()) > limit) {
                admin.incrementalAlterConfigs(Map.of(inbox, List.of(set(key, Integer.toString(limit)))))
                        .all()
                        .get();
            }
        } catch (ExecutionException e) {
            LOG.warn("Cannot set {}={} on {}: {}", key, limit, inbox.name(), e.getMessage());
        }
    }

    private static AlterConfigOp set(String key, String value) {
        return new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
    }

    /// Changes nothing unless all pass their check.
    private static void update(
            Admin admin,
            List<TopicPlan> plans,
            Map<String, TopicDescription> topics,
            Map<ConfigResource, Config> configs,
            int replicas)
            throws ExecutionException, InterruptedException {
        Map<ConfigResource, Collection<AlterConfigOp>> updates = new HashMap<>();
        for (TopicPlan plan : plans) {
            ConfigResource topic = resource(plan.name());
            Config config = requireNonNull(configs.get(topic));
            plan.check(requireNonNull(topics.get(plan.name())), config, replicas);
            plan.changes(config)
                    .forEach((key, value) -> updates.computeIfAbsent(topic, _ -> new ArrayList<>())
                            .add(set(key, value)));
        }
        admin.incrementalAlterConfigs(updates).all().get();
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

    private static Config config(Admin admin, ConfigResource resource) throws ExecutionException, InterruptedException {
        return requireNonNull(
                admin.describeConfigs(List.of(resource)).all().get().get(resource));
    }

    private static ConfigResource resource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }
}
