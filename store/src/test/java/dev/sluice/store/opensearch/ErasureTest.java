package dev.sluice.store.opensearch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Mentions;
import dev.sluice.core.settings.Settings;
import dev.sluice.store.Projection;
import dev.sluice.store.Samples;
import dev.sluice.store.Share;
import dev.sluice.store.Store;
import dev.sluice.store.layout.Tags;
import dev.sluice.store.testing.TestingOpenSearch;
import dev.sluice.store.text.Analysis;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/// Segments are compressed, so they are decoded. OpenSearch lets go of a deleted row only at a check that it makes
/// every 30 s, which this test has to wait for.
@Execution(ExecutionMode.CONCURRENT)
class ErasureTest {
    private final TestingOpenSearch node = SharedNode.own();
    private final Settings settings = SharedNode.newIndex(node.url());

    @Test
    void expungingTakesADeletedDocumentOutOfEverySegmentAndTranslog() throws Exception {
        Label label = new Label("confidential.txt", null, Map.of(), List.of());
        CatalogEntry.Document secret = Samples.parsed(Scope.DEFAULT, "secret", 1, label, 1);
        Mentions.Entity entity = new Mentions.Entity("Zorbix", "name", Mentions.Description.of("hidden words"));
        String term = Bag.token(Bag.term(
                Tags.termPrefix(Scope.DEFAULT), Analysis.terms("x9y").getFirst().getFirst()));
        String[] traces = {"the password x9y", "confidential.txt", "zorbix", "hidden words", term};
        try (Store store = OpenSearchStore.open(settings);
                Connection connection = new Connection(settings)) {
            Index index = SharedNode.index(connection, settings);
            store.projection().resume(Share.all(1));
            Projection.Load load = store.projection().load(secret);
            load.add(List.of(Samples.chunks(0, List.of("the password x9y"))
                    .getFirst()
                    .withMentions(new Mentions(List.of(entity), List.of()))));
            load.publish(secret);
            for (int i = 0; i < 60; i++) {
                Samples.load(store, Samples.parsed(Scope.DEFAULT, "d" + i, 2, Samples.PLAIN, 1), "something else");
            }
            store.projection().refresh();
            store.projection().expunge();
            assertThat(dump(index)).contains(traces);

            store.projection().put(new CatalogEntry.Removed(Scope.DEFAULT, "secret", 3));
            store.projection().refresh();

            await().atMost(Duration.ofMinutes(4))
                    .pollInterval(Duration.ofSeconds(15))
                    .untilAsserted(() -> {
                        store.projection().expunge();
                        String onDisk = dump(index);
                        assertThat(Stream.concat(Stream.of(traces), Stream.of(ShardDump.UNREAD))
                                        .filter(onDisk::contains))
                                .isEmpty();
                        assertThat(onDisk).contains("something else");
                    });
        }
    }

    private String dump(Index index) throws Exception {
        String uuid = index.send("GET", "", null, Index.READ_TIME)
                .path(index.name())
                .at("/settings/index/uuid")
                .asString();
        Path shards = node.data().resolve("nodes/0/indices/" + uuid);
        Path classes = Path.of(ShardDump.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Process dump = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        node.classPath() + ":" + classes,
                        ShardDump.class.getName(),
                        shards.resolve("0").toString(),
                        shards.resolve("1").toString())
                .redirectErrorStream(true)
                .start();
        String text = new String(dump.getInputStream().readAllBytes(), ISO_8859_1);
        assertThat(dump.waitFor())
                .as(() -> text.substring(Math.max(0, text.length() - 2000)))
                .isZero();
        return text;
    }
}
