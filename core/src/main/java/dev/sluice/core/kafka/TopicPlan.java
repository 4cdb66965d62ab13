package dev.sluice.core.kafka;

import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/// How one topic should be. No topic that holds work or knowledge drops a record for its age: only a tombstone or a
/// consumer's progress does.
///
/// @param single whether it must have one partition
record TopicPlan(String name, boolean single, Map<String, String> config) {
    private static final String FOREVER = "-1";

    /// Kafka Streams would create it with the broker's default replication.
    private static final String CHANGELOG = "ledger-books-changelog";

    static List<TopicPlan> all(Kafka kafka, Settings settings) {
        return Stream.concat(
                        Stream.of(Topic.values()).map(topic -> of(kafka.name(topic), topic, settings)),
                        Stream.of(new TopicPlan(kafka.prefixed(CHANGELOG), false, compacted(settings))))
                .toList();
    }

    /// Refuses an existing topic that could lose records.
    ///
    /// @param replicas as many as a new topic would get
    void check(TopicDescription topic, Config actual, int replicas) {
        int held = topic.partitions().getFirst().replicas().size();
        if (held < Math.min(replicas, 2)) {
            throw refusal(
                    "replication.factor=1",
                    "the loss of one broker's disk loses its records",
                    "Add replicas with kafka-reassign-partitions, or set " + Keys.REPLICAS.key() + "=1");
        }
        if (single && topic.partitions().size() > 1) {
            throw refusal(
                    topic.partitions().size() + " partitions",
                    "Sluice reads only the first",
                    "Create it with one partition");
        }
        require(actual, TopicConfig.CLEANUP_POLICY_CONFIG, "the broker would drop records that are still needed");
        require(actual, TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "a replica that lacks records could lead");
        for (String retention : List.of(TopicConfig.RETENTION_MS_CONFIG, TopicConfig.RETENTION_BYTES_CONFIG)) {
            if (FOREVER.equals(config.get(retention))) {
                require(actual, retention, "the broker would drop records that have not been read");
            }
        }
        String inSync = TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
        if (held > 2 && "1".equals(value(actual, inSync))) {
            throw refusal(inSync + "=1", "a record could be acknowledged with one copy", "Set it to 2");
        }
    }

    /// What an existing topic that passed the check should be given: sizes, and the times that erasure depends on.
    Map<String, String> changes(Config actual) {
        Map<String, String> changes = new HashMap<>(config);
        changes.entrySet().removeIf(wanted -> wanted.getValue().equals(value(actual, wanted.getKey())));
        return changes;
    }

    private void require(Config actual, String key, String harm) {
        String value = value(actual, key);
        if (value != null && !value.equals(config.get(key))) {
            throw refusal(key + "=" + value, harm, "Set it to " + config.get(key));
        }
    }

    private StartupException refusal(String setting, String harm, String remedy) {
        return new StartupException("The topic " + name + " has " + setting + ", so " + harm + ". " + remedy + ".");
    }

    /// Null where a hosted Kafka hides the setting.
    private static @Nullable String value(Config config, String key) {
        ConfigEntry entry = config.get(key);
        return entry == null ? null : entry.value();
    }

    private static TopicPlan of(String name, Topic topic, Settings settings) {
        Map<String, String> config = topic.compacted() ? compacted(settings) : queue(settings);
        if (topic == Topic.AUDIT || topic == Topic.EVENTS) {
            Duration keep = settings.get(topic == Topic.AUDIT ? Keys.KEEP_AUDIT : Keys.KEEP_EVENTS);
            config.put(TopicConfig.RETENTION_MS_CONFIG, Long.toString(keep.toMillis()));
        } else if (topic == Topic.BLOBS) {
            // Most files are released within this time. Until then the cleaner would copy them, beside further uploads.
            long unparsed = Math.min(120_000, Erasure.of(settings).step().toMillis() / 8);
            config.put(TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG, Long.toString(unparsed));
        } else if (topic == Topic.INBOX) {
            config.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Kafka.MAX_INBOX_RECORD_BYTES));
            // The broker's clock decides when a segment closes, whatever times the producers send.
            config.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        }
        return new TopicPlan(name, topic == Topic.ACCESS || topic == Topic.AUDIT, config);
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
        config.put(TopicConfig.RETENTION_MS_CONFIG, FOREVER);
        config.put(TopicConfig.RETENTION_BYTES_CONFIG, FOREVER);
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
