package dev.sluice.store.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FirstContactTest {
    private final Settings settings = SharedNode.newIndex();
    private final String url = settings.get(Keys.OPENSEARCH_URL).toString();

    @Test
    void onlyTheRightPasswordOpensTheStore() throws IOException {
        try (TestingProxy proxy = new TestingProxy(url)) {
            proxy.demandPassword(401);
            Settings guarded = at(proxy.url()).with(Map.of("store.user", "ada", "store.password", "wrong"));

            assertRefused(guarded, "store.password").hasMessageNotContaining("wrong");
            OpenSearchStore.open(guarded.with(Map.of("store.password", "right")))
                    .close();
        }
        SharedNode.remove(settings);
    }

    @Test
    void aWrongUrlIsNamed() throws IOException {
        String closed;
        try (TestingProxy proxy = new TestingProxy(url)) {
            closed = proxy.url();
        }

        assertRefused(at(closed), closed + " was not available");
        assertRefused(at(url + "/some-index"), "not the root of an OpenSearch cluster");
    }

    @ParameterizedTest
    @CsvSource({"0, Sluice did not make", "99, newer Sluice"})
    void anIndexThatIsNotOursIsRefusedUntouched(int format, String reason) {
        try (Connection connection = new Connection(settings)) {
            Index index = SharedNode.index(connection, settings);
            index.send("PUT", "", Map.of("mappings", Map.of("_meta", Map.of("format", format))), Index.WRITE_TIME);
            JsonNode before = index.send("GET", "", null, Index.READ_TIME);

            assertRefused(settings, reason);

            assertThat(index.send("GET", "", null, Index.READ_TIME)).isEqualTo(before);
        }
        SharedNode.remove(settings);
    }

    @Test
    void everyTopicPrefixHasAnIndexNameOfItsOwn() {
        assertThat(Stream.of("sluice.", "Sluice.", "_sluice.", "-", ".").map(IndexSetup::name))
                .contains("sluice.store")
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z0-9][a-z0-9._-]*"));
    }

    private Settings at(String other) {
        return settings.with(Map.of("store.opensearch-url", other));
    }

    private static org.assertj.core.api.AbstractThrowableAssert<?, ?> assertRefused(Settings settings, String reason) {
        return assertThatThrownBy(() -> OpenSearchStore.open(settings, Duration.ZERO))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(reason);
    }
}
