package dev.sluice.app;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.testing.TestingKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/// The broker that the [SharedServer] uses in place of its embedded one, if the property `sluice.kafka` names one:
/// `container` under the `testcontainers` profile, or `process`.
final class OutsideKafka {
    private OutsideKafka() {}

    /// The settings that point a server at it. It ends with this JVM.
    static Map<String, String> start(Path folder) throws IOException {
        switch (System.getProperty("sluice.kafka", "")) {
            case "container" -> {
                assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "Needs Docker");
                KafkaContainer container = new KafkaContainer("apache/kafka:4.1.1");
                container.start();
                return Map.of("SLUICE_KAFKA_BOOTSTRAP", container.getBootstrapServers());
            }
            case "process" -> {
                TestingKafka broker = new TestingKafka(folder, TestingServer.RELEASE.resolve("lib"), 1);
                Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
                return broker.environment();
            }
            default -> {
                return Map.of();
            }
        }
    }
}
