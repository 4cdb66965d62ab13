package dev.sluice.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void shownSettingsHoldNoSecret() {
        List<ShownSetting> shown = ShownSetting.all(Settings.of(Map.of(
                "api-key", "hush-1",
                "auth.users", "ada:hush-2",
                "llm.url", "http://localhost:11434/v1",
                "llm.key", "hush-3",
                "rerank.url", "https://rerank.example/hush-4?key=hush-5",
                "embedding.url", "https://embed.example?key=hush-6",
                "kafka.client.sasl.jaas.config", "hush-7")));

        assertThat(shown.toString())
                .doesNotContain("hush")
                .contains(
                        "value=http://localhost:11434/v1,", "https://rerank.example/", "kafka.client.sasl.jaas.config")
                .contains("key=port, variable=SLUICE_PORT, value=9621, changed=false");
    }

    @Test
    void theEnvironmentWinsOverTheFileAndTheFileOverTheDefault() throws IOException {
        Path file = Files.writeString(
                folder.resolve("sluice.properties"),
                "\uFEFFport = 1\r\nlimits.entry-size = 2 mib \r\nkafka.client.a.b=c\r\n");
        Settings settings =
                Settings.load(file, Map.of("SLUICE_PORT", "2", "SLUICE_KAFKA_CLIENT_SECURITY_PROTOCOL", "SSL"));

        assertThat(settings.get(Keys.PORT)).isEqualTo(2);
        assertThat(settings.get(Keys.ENTRY_SIZE)).isEqualTo(2L << 20);
        assertThat(settings.get(Keys.PARSE_TIME)).isEqualTo(Duration.ofMinutes(2));
        assertThat(settings.kafkaClient()).isEqualTo(Map.of("a.b", "c", "security.protocol", "SSL"));
    }

    @ParameterizedTest
    @CsvSource({
        "limits.entry-size, 0, more than zero",
        "limits.entry-size, -5MiB, more than zero",
        "limits.entry-size, lots, a size such as",
        "limits.entry-size, 99999999TiB, too large",
        "limits.parse-time, 120, with its unit",
        "port, 70000, at most 65535",
        "ingest.zip-charset, klingon, a charset"
    })
    void aBadValueIsRefusedWithItsKeyAndTheReason(String key, String value, String reason) {
        assertThatThrownBy(() -> Settings.of(Map.of(key, value)))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll(key, value, reason);
    }

    @ParameterizedTest
    @CsvSource({
        "store.opensearch-url, https://ada:hush@localhost:9200",
        "llm.url, https://ada:hush@localhost/v1",
        "rerank.url, https://localhost/rerank?key=hush|",
        "webhook.url, https://localhost/hush/{id}"
    })
    void aBadUrlIsRefusedWithoutTheSecretInIt(String key, String value) {
        assertThatThrownBy(() -> Settings.of(Map.of(key, value)))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll(key, "URL such as")
                .extracting(Throwables::getStackTrace)
                .asString()
                .doesNotContain("hush");
    }

    @Test
    void anUnknownKeyIsRefused() {
        assertThatThrownBy(() -> Settings.of(Map.of("limits.entrysize", "1")))
                .hasMessageContaining("Unknown setting limits.entrysize");
    }

    @Test
    void theReferencePageListsExactlyTheDeclaredSettings() throws IOException {
        String table = Keys.all().stream()
                .map(setting -> "| `%s` | %s | %s |\n"
                        .formatted(
                                setting.key(),
                                setting.defaultText() == null
                                                || setting.defaultText().isEmpty()
                                        ? ""
                                        : "`" + setting.defaultText() + "`",
                                setting.description()))
                .collect(Collectors.joining("", "| --- | --- | --- |\n", "\n"));

        assertThat(Files.readString(Path.of(System.getProperty("sluice.root"), "docs/settings.md")))
                .contains(table);
    }
}
