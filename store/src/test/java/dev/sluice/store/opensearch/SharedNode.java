package dev.sluice.store.opensearch;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.Ids;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.store.testing.TestingOpenSearch;
import java.util.Map;

/// The one OpenSearch that this module's tests share. Each test has an index of its own there.
final class SharedNode {
    /// Names a node that is running already, which spares the start while working on the store.
    private static final String GIVEN = System.getProperty("sluice.opensearch");

    private static TestingOpenSearch started;

    private SharedNode() {}

    static synchronized TestingOpenSearch own() {
        assumeTrue(TestingOpenSearch.isAvailable(), "The build has not unpacked OpenSearch");
        if (started == null) {
            started = TestingOpenSearch.start();
        }
        return started;
    }

    static Settings newIndex() {
        return newIndex(GIVEN != null ? GIVEN : own().url());
    }

    /// With two shards, since one would hide what depends on where a row lies.
    static Settings newIndex(String url) {
        return Settings.of(
                Map.of("store.opensearch-url", url, "kafka.topic-prefix", Ids.random(4) + ".", "store.shards", "2"));
    }

    static Index index(Connection connection, Settings settings) {
        return new Index(connection, IndexSetup.name(settings.get(Keys.TOPIC_PREFIX)));
    }

    static void remove(Settings settings) {
        try (Connection connection = new Connection(settings)) {
            index(connection, settings).send("DELETE", "", null, Index.WRITE_TIME);
        }
    }
}
