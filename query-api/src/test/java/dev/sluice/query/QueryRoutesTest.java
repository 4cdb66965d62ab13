package dev.sluice.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Gateway;
import dev.sluice.gateway.Guards;
import dev.sluice.gateway.access.Callers;
import dev.sluice.gateway.access.Passwords;
import dev.sluice.gateway.access.Registry;
import dev.sluice.gateway.access.Tokens;
import dev.sluice.gateway.audit.Audit;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.Rates;
import dev.sluice.gateway.limits.Visitors;
import dev.sluice.models.BuiltInEmbedder;
import dev.sluice.models.Embedder;
import dev.sluice.query.answer.Answerer;
import dev.sluice.query.answer.Finder;
import dev.sluice.query.desk.Desk;
import dev.sluice.query.retrieval.Retriever;
import dev.sluice.store.Edition;
import dev.sluice.store.Projection;
import dev.sluice.store.Store;
import dev.sluice.store.Vectors;
import dev.sluice.store.lucene.LuceneStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// The real gateway, store and model, over HTTP.
class QueryRoutesTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private static Embedder embedder;
    private static Store store;
    private static Gateway gateway;
    private static Audit audit;
    private static int port;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        embedder = BuiltInEmbedder.load(Path.of("target/native"));
        store = LuceneStore.open(folder);
        add(
                "manual.pdf",
                true,
                "Contents\n\nDraining the boiler . . . . . . . . . . 2\nLighting the pilot . . . . . . . . . . 3",
                "Draining the boiler\n\nOpen the red valve at the bottom to drain the boiler. Wear gloves.",
                "idle_limit (integer)\n\nSets how long the pump may rest. The default is 45 seconds. Longer rests save power.",
                "This is a soft limit, and the water can pass max_tank_level in a storm. The default is 900 litres.\n\n"
                        + "min_tank_level (integer)\n\nBelow this value the pump starts. The default is 80 litres.",
                "part | price\ngasket | 4.50\nthermostat | 31.00");
        add("cars/care.txt", true, "An automobile needs fresh oil every ten thousand miles.");
        add("cars/copy.txt", true, "An automobile needs fresh oil every ten thousand miles.");
        add("de.txt", true, "Die Verträge können mit einer Frist von drei Monaten gekündigt werden.");
        add("zh.txt", true, "长城全长两万多公里。故宫位于北京的中心。");
        add(
                "log.txt",
                true,
                IntStream.range(0, 30)
                        .mapToObj(i -> "Lighthouse keeper's report number " + i + ".")
                        .toArray(String[]::new));
        for (int i = 0; i < 12; i++) {
            add("coast" + i + ".txt", true, "From village " + i + " a path leads past sheep, cliffs and a lighthouse.");
        }
        for (int i = 0; i < 70; i++) {
            add("notice" + i + ".txt", true, "Warranty terms apply.");
        }
        add("terms.txt", true, "Our warranty lasts two years, and covers neither frost nor any misuse of the device.");
        add("new.txt", false, "The lighthouse at Skerry burns whale oil.");
        ServerSocketChannel socket =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        port = socket.socket().getLocalPort();
        Settings settings = Settings.of(Map.of());
        InstantSource clock = InstantSource.system();
        Registry registry = new Registry(_ -> (_, _) -> new CompletableFuture<>());
        Caches caches = new Caches(clock);
        Rates rates = new Rates(caches, () -> 1, clock);
        Visitors visitors = new Visitors(settings, rates, caches);
        Callers callers = new Callers(
                "key",
                registry,
                new Passwords(registry, rates, caches, settings),
                new Tokens(registry, settings, "secret", clock),
                settings);
        audit = new Audit(CompletableFuture::completedFuture, rates, clock);
        Finder finder = new Finder(new Retriever(store, embedder), Optional.empty());
        Desk desk = new Desk(
                store, finder, _ -> new Answerer(finder, embedder, Optional.empty(), settings), visitors, caches);
        gateway = new Gateway(
                settings,
                socket,
                new Guards(settings, callers, rates, visitors, audit),
                new QueryRoutes(desk).routes());
    }

    @AfterAll
    static void stop() {
        gateway.close();
        audit.close();
        store.close();
        embedder.close();
    }

    @Test
    void theAnswerIsTheSentenceAndNotTheHeadingOrTheContentsLine() {
        JsonNode reply = json("/query", Map.of("query", "How do I drain the boiler?"));

        assertThat(reply.get("response").asString())
                .contains("Open the red valve at the bottom to drain the boiler.")
                .endsWith("[1]")
                .doesNotContain(". . .");
        assertThat(reply.get("references")).hasSize(1);
        JsonNode reference = reply.at("/references/0");
        assertThat(reference.propertyNames())
                .containsExactlyInAnyOrder("id", "reference_id", "title", "file_path", "updated_at", "pages", "stale");
        assertThat(reference.get("pages")).hasToString("[2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            What is the default of idle_limit?;      The default is 45 seconds.
            What is the price of a thermostat?;      thermostat | 31.00
            How often should a car be serviced with lubricant?; fresh oil
            Wie kann ich den Vertrag kündigen?;      drei Monaten
            故宫在哪里？;                            故宫位于北京的中心。
            故宫;                                    故宫位于北京的中心。
            """)
    void questionsAreAnsweredByMeaningFromTablesAndInOtherLanguages(String question, String expected) {
        assertThat(json("/query", Map.of("query", question)).get("response").asString())
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Which enzymes regulate glycolysis in the liver?; I found nothing
            Кто написал эту оперу?;                          не нашлось
            ?!?;                                             I found nothing
            """)
    void anUnrelatedQuestionGetsTheFixedReply(String question, String expected) {
        JsonNode reply = json("/query", Map.of("query", question));

        assertThat(reply.get("response").asString()).contains(expected);
        assertThat(reply.get("refused").asString()).isEqualTo("no_context");
        assertThat(reply.get("references")).isEmpty();
    }

    @Test
    void aSettingIsNotAnsweredWithItsNeighboursDefault() {
        assertThat(json("/query", Map.of("query", "What is the default value of max_tank_level?"))
                        .get("response")
                        .asString())
                .contains("900 litres")
                .doesNotContain("80 litres");
    }

    @Test
    void aChunkWithoutItsVectorCanComeFirst() {
        assertThat(paths(Map.of("query", "What oil does the lighthouse burn?"))).startsWith("new.txt");
    }

    @Test
    void copiesOfATextTakeOnePlaceAndCrowdOutNothing() {
        assertThat(paths(Map.of("query", "warranty terms apply", "chunk_top_k", 2)))
                .hasSize(2)
                .endsWith("terms.txt");
    }

    @Test
    void oneLongDocumentHoldsTheFirstPlacesButNotAll() {
        List<String> paths = paths(Map.of("query", "lighthouse keeper's report"));

        assertThat(paths).hasSize(20);
        assertThat(paths.subList(0, 10)).containsOnly("log.txt");
        assertThat(Set.copyOf(paths)).hasSizeGreaterThanOrEqualTo(10);
    }

    @Test
    void filtersAndCountsHaveTheirEffect() {
        assertThat(paths(Map.of("query", "oil", "filter", Map.of("path_prefix", "cars/co"))))
                .containsExactly("cars/copy.txt");
        assertThat(paths(Map.of("query", "oil", "filter", Map.of("doc_ids", List.of("new.txt")))))
                .containsExactly("new.txt");
        assertThat(paths(Map.of("query", "oil", "filter", Map.of("metadata", Map.of("old", false)))))
                .containsExactly("new.txt");
        assertThat(paths(Map.of("query", "lighthouse", "top_k", 3))).hasSize(3);
        assertThat(paths(Map.of("query", "lighthouse", "top_k", 3, "chunk_top_k", 5)))
                .hasSize(5);
        assertThat(json("/query/data", Map.of("query", "oil", "filter", Map.of("path_prefix", "none")))
                        .get("status")
                        .asString())
                .isEqualTo("failure");
    }

    @Test
    void contextAndReferencesComeAsAskedFor() {
        JsonNode context = json(
                "/query",
                Map.of("query", "drain the boiler", "only_need_context", true, "include_chunk_content", true));

        assertThat(context.get("response").asString()).contains("[1] manual.pdf, page 2", "Wear gloves.");
        assertThat(context.at("/references/0/content").toString()).contains("Wear gloves.");
        assertThat(json("/query", Map.of("query", "drain the boiler", "include_references", false))
                        .has("references"))
                .isFalse();
    }

    @Test
    void aStreamHasTheReferencesAndThenTheSameAnswer() {
        Map<String, Object> body = Map.of("query", "lighthouse keeper's report");
        List<JsonNode> lines = post("/query/stream", body)
                .body()
                .lines()
                .map(Json.MAPPER::readTree)
                .toList();
        JsonNode whole = json("/query", body);

        assertThat(lines.getFirst().get("references")).isEqualTo(whole.get("references"));
        assertThat(lines.stream()
                        .skip(1)
                        .map(line -> line.get("response").asString())
                        .collect(Collectors.joining()))
                .isEqualTo(whole.get("response").asString());
    }

    @Test
    void theLongestQuestionIsAnsweredAndOneCharacterMoreIsRefused() {
        String padding = "(*\"?~".repeat(6553).substring(1);
        String longest = padding + " Skerry " + padding;
        assertThat(longest).hasSize(65_536);

        assertThat(paths(Map.of("query", longest))).contains("new.txt");
        assertThat(post("/query", Map.of("query", longest + "s")).body()).contains("INVALID_QUERY");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {};                                                       INVALID_QUERY
            {"query": " a "};                                         INVALID_QUERY
            {"query": "oil", "mode": "bypass"};                       LLM_NOT_CONFIGURED
            {"query": "oil", "mode": "deep"};                         `mode`
            {"query": "oil", "top_k": 0};                             `top_k`
            {"query": "oil", "filter": {"doc_id": "a"}};              `filter`
            {"query": "oil", "filter": {"doc_ids": "a"}};             `filter.doc_ids`
            {"query": "oil", "filter": {"path_prefix": 1}};           `filter.path_prefix`
            {"query": "oil", "filter": {"metadata": {"a": ["b"]}}};   `filter.metadata`
            """)
    void aBadRequestIsRefusedWithItsCause(String body, String expected) {
        HttpResponse<String> response = post("/query", Json.MAPPER.readTree(body));

        assertThat(response.statusCode()).isIn(400, 422);
        assertThat(response.body()).contains(expected);
    }

    private static List<String> paths(Object body) {
        return json("/query/data", body)
                .at("/data/chunks")
                .valueStream()
                .map(chunk -> chunk.get("file_path").asString())
                .toList();
    }

    private static JsonNode json(String path, Object body) {
        HttpResponse<String> response = post(path, body);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.MAPPER.readTree(response.body());
    }

    private static HttpResponse<String> post(String path, Object body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://localhost:" + port + path))
                .header("X-API-Key", "key")
                .POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body)))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    /// A document whose id is its path, with one chunk on each page.
    private static void add(String path, boolean embedded, String... pages) {
        CatalogEntry.Revision revision =
                new CatalogEntry.Revision(1, "track", new Label(path, null, Map.of("old", embedded), List.of()), 1, "");
        Content content =
                new Content(new BlobRef(BlobRef.Kind.CHUNKS, 0, path, List.of(), 1, ""), pages.length, 1, "text/plain");
        CatalogEntry.Document document = new CatalogEntry.Document(
                Scope.DEFAULT,
                path,
                path,
                Instant.EPOCH,
                Instant.EPOCH,
                revision,
                CatalogEntry.State.PARSED,
                null,
                new CatalogEntry.Live(revision, content, List.of()),
                false);
        Projection.Load load = store.projection().load(document);
        load.add(IntStream.range(0, pages.length)
                .mapToObj(i -> new Chunk(i, pages[i], "", null, i + 1, null))
                .toList());
        load.publish(document);
        store.projection().refresh();
        if (embedded) {
            Edition edition =
                    store.vectors().unembedded(Vectors.Order.NEWEST, 1).getFirst();
            store.vectors()
                    .fill(
                            edition,
                            store.vectors().gaps(edition, 0, pages.length).stream()
                                    .map(gap -> gap.filledWith(embedder.embed(gap.text())))
                                    .toList());
            store.vectors().markEmbedded(edition);
            store.projection().refresh();
        }
    }
}
