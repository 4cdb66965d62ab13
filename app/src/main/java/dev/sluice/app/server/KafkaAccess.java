package dev.sluice.app.server;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.gateway.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What another program needs to write the inbox and read the events. It never holds Sluice's own credentials.
///
/// @param properties for kcat, which translates Java's login. Java clients take them too, for records up to 1 MB
record KafkaAccess(
        String bootstrapServers,
        String inboxTopic,
        String eventsTopic,
        @Nullable String username,
        @Nullable String password,
        Map<String, String> properties,
        Map<String, String> java,
        Map<String, String> librdkafka) {

    private static final String BOOTSTRAP = "bootstrap.servers";
    private static final String JAVA_LOGIN = "sasl.jaas.config";

    /// The only ones of Sluice's own client properties that are passed on.
    private static final List<String> NO_SECRET = List.of(BOOTSTRAP, "security.protocol", "sasl.mechanism");

    /// @param password that of the embedded broker's principal, and null on a cluster
    static Route route(Kafka kafka, @Nullable String password) {
        return Route.get(
                "/admin/kafka-config", Route.Access.OPERATOR, exchange -> exchange.respond(of(kafka, password)));
    }

    static KafkaAccess of(Kafka kafka, @Nullable String password) {
        Map<String, String> common = new LinkedHashMap<>();
        NO_SECRET.stream()
                .filter(kafka.clientProperties()::containsKey)
                .forEach(key ->
                        common.put(key, String.valueOf(kafka.clientProperties().get(key))));
        // Without these a retry could change the order of a key's records, and a crash could show events that never
        // were.
        common.put("enable.idempotence", "true");
        common.put("isolation.level", "read_committed");

        String largest = Integer.toString(Kafka.MAX_INBOX_RECORD_BYTES);
        Map<String, String> java = new LinkedHashMap<>(common);
        java.put("max.request.size", largest);
        Map<String, String> librdkafka = new LinkedHashMap<>(common);
        librdkafka.put("message.max.bytes", largest);
        // Sends a key to the same partition as a Java client does.
        librdkafka.put("partitioner", "murmur2_random");
        if (password != null) {
            java.put(JAVA_LOGIN, EmbeddedBroker.login(BrokerRights.GUEST, password) + ";");
            librdkafka.put("sasl.username", BrokerRights.GUEST);
            librdkafka.put("sasl.password", password);
        }
        Map<String, String> both = new LinkedHashMap<>(librdkafka);
        Optional.ofNullable(java.get(JAVA_LOGIN)).ifPresent(login -> both.put(JAVA_LOGIN, login));
        return new KafkaAccess(
                requireNonNull(common.get(BOOTSTRAP)),
                kafka.name(Topic.INBOX),
                kafka.name(Topic.EVENTS),
                password == null ? null : BrokerRights.GUEST,
                password,
                both,
                java,
                librdkafka);
    }
}
