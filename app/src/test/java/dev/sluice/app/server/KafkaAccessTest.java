package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Json;
import dev.sluice.core.kafka.Kafka;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KafkaAccessTest {

    @Test
    void onAClusterNoneOfSluicesOwnCredentialsIsGivenOut() {
        Kafka cluster = new Kafka(
                Map.of(
                        "bootstrap.servers", "kafka.example.org:9093",
                        "security.protocol", "SASL_SSL",
                        "sasl.mechanism", "SCRAM-SHA-512",
                        "sasl.jaas.config", "ScramLoginModule required username=\"ours\" password=\"ours\";",
                        "ssl.keystore.password", "ours"),
                "team.");

        assertThat(Json.MAPPER.writeValueAsString(KafkaAccess.of(cluster, null)))
                .contains("kafka.example.org:9093", "SASL_SSL", "SCRAM-SHA-512", "team.inbox", "team.events")
                .doesNotContain("ours", "password");
    }
}
