package dev.sluice.app.server;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Settings;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoleTest {
    private static final Map<String, String> CLUSTER = Map.of(
            "kafka.bootstrap", "kafka:9092", "store.opensearch-url", "http://opensearch:9200", "api-key", "secret");

    @ParameterizedTest
    @CsvSource({
        "PROCESS, kafka.bootstrap, embedded broker",
        "QUERY, store.opensearch-url, embedded store",
        "INDEX, store.opensearch-url, embedded store",
        "INGEST, api-key, same value"
    })
    void aLayoutThatCannotWorkIsRefusedWithTheReason(Role role, String unset, String reason) {
        Role.check(Set.of(role), Settings.of(CLUSTER));

        assertThatThrownBy(() -> Role.check(Set.of(role), Settings.of(CLUSTER).with(Map.of(unset, ""))))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll(unset, reason);
    }
}
