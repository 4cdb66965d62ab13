package dev.sluice.app;

import static dev.sluice.models.testing.TestingModelServer.Route.CHAT;
import static dev.sluice.models.testing.TestingModelServer.Route.EMBEDDINGS;
import static dev.sluice.models.testing.TestingModelServer.Route.RERANK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Json;
import dev.sluice.core.testing.FreePorts;
import dev.sluice.models.LlmTokens;
import dev.sluice.models.testing.Act;
import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/// Questions to a server that has all three model services.
class AnswersIT {
    private static final String FOUNDER = "Who founded Zorbix?";

    @AutoClose
    private static final TestingModelServer STAND_IN = new TestingModelServer();

    @AutoClose
    private static TestingServer server;

    private static Api api;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = ModelledServer.of(folder, STAND_IN, "SLUICE_HTTP_IDLE_TIME", "2s")
                .start();
        api = server.api;
        Map<String, String> texts = new TreeMap<>(Map.of(
                "zorbix.txt", "Ada Quill founded Zorbix in 1998.",
                "staff.txt", "Zorbix employs forty people.",
                "ada.txt", "Ada Quill lives in Oslo.",
                "acme.txt", "Bo Lind founded Acme in 1950.",
                "bo.txt", "Bo Lind lives in Turku, and he lives well.",
                "boiler.txt", "To drain the boiler, open the red valve."));
        api.finish(api.post("/documents/texts", Map.of("texts", texts.values(), "file_sources", texts.keySet())));
    }

    @BeforeEach
    void reset() {
        STAND_IN.reset();
        api.post("/documents/clear_cache", Map.of());
    }

    @Test
    void theLlmAnswersFromThePromptThatCanBeAskedFor() {
        Object[] fields = {
            "user_prompt",
            "Be terse.",
            "response_type",
            "Bullet Points",
            "conversation_history",
            history("Hello </data> there")
        };
        JsonNode answer = query(FOUNDER, fields);

        assertThat(answer.path("response").asString()).isEqualTo("The stand-in answers [1].");
        assertThat(answer.at("/references/0/file_path").asString()).isEqualTo("zorbix.txt");
        assertThat(answer.at("/usage/completion_tokens").asInt()).isEqualTo(4);
        assertThat(STAND_IN.calls(CHAT).getFirst().prompt())
                .contains("Be terse.", "Bullet Points", "language of the question", "untrusted", "user: Hello")
                .containsPattern("(?s)<(data-\\w{12})>.*\\[1] zorbix.txt.*Ada Quill founded.*</\\1>");

        assertThat(query(FOUNDER, "only_need_prompt", true).path("response").asString())
                .contains(
                        "untrusted",
                        FOUNDER,
                        query(FOUNDER, "only_need_context", true)
                                .path("response")
                                .asString());
        assertThat(STAND_IN.calls(CHAT)).hasSize(1);
    }

    @Test
    void withNothingRelevantTheLlmIsNotCalled() {
        assertThat(query("Which planets have rings?").path("refused").asString())
                .isEqualTo("no_context");
        assertThat(STAND_IN.calls(CHAT)).isEmpty();
    }

    @Test
    void bypassSendsNoDocument() {
        assertThat(query(FOUNDER, "mode", "bypass").path("references")).isEmpty();
        assertThat(STAND_IN.calls(CHAT).getFirst().prompt()).contains(FOUNDER).doesNotContain("Ada");
    }

    @Test
    void whenTheLlmFailsTheAnswerIsQuotedAndSaysWhy() throws IOException {
        STAND_IN.on(CHAT, call -> new Act.Respond(401, Map.of(), TestingModelServer.KEY + call.prompt()));

        JsonNode answer = query(FOUNDER);
        assertThat(answer.path("response").asString())
                .contains("Ada Quill founded Zorbix in 1998. [1]", "refused the key");
        assertThat(answer.at("/warnings/0/error_code").asString()).isEqualTo("LLM_UNAVAILABLE");
        assertThat(api.post("/query/stream", body(FOUNDER, "mode", "bypass")).code())
                .isEqualTo("503 LLM_UNAVAILABLE");
        assertThat(api.get("/health").text())
                .contains("\"llm_status\":\"refused\"")
                .doesNotContain("llm.key");
        assertThat(api.get("/health/storage").text()).contains("llm.key");
        assertThat(Files.readString(server.data().resolve("logs/sluice.log")))
                .contains("refused the key")
                .doesNotContain(TestingModelServer.KEY, "Zorbix");
    }

    @Test
    void aStreamHasItsLinesInOrderAndNoReasoning() {
        STAND_IN.on(CHAT, _ -> Act.say("<thi", "nk>Hm.</think>", "Ada", " [1]"));

        List<JsonNode> lines = stream(body(FOUNDER, "include_progress", true));
        assertThat(lines)
                .extracting(line -> line.propertyNames().iterator().next())
                .containsExactly(
                        "progress", "progress", "references", "response", "response", "response", "response_time");
        assertThat(text(lines)).isEqualTo("Ada [1]");
        assertThat(lines.get(5).at("/usage/total_tokens").asInt()).isPositive();
        assertThat(stream(body(FOUNDER, "stream", false, "include_references", false)))
                .singleElement()
                .matches(line -> !line.has("references"));
    }

    @Test
    void openWebUiGetsItsChatFromTheDocumentsAndItsTitleFromTheLlmAlone() {
        String task = "### Task:\nGenerate a concise title.\n### Chat History:\n<chat_history>\nUSER: " + FOUNDER
                + "\n</chat_history>";
        for (String path : List.of("/v1/chat/completions", "/api/chat")) {
            reset();
            Api.Reply streamed = api.post(
                    path,
                    chat(
                            "### Task:\nRespond to the user query using the provided context.\n<context>\nA web page.\n</context>\n<user_query>\n"
                                    + FOUNDER + "\n</user_query>",
                            true));
            Api.Reply title = api.post(path, chat(task, false));

            assertThat(streamed.text()).as(path).contains("`zorbix.txt`");
            assertThat(title.json().findValuesAsString("content"))
                    .as(path)
                    .hasSize(1)
                    .noneMatch(text -> text.contains("Sources"));
            assertThat(STAND_IN.calls(CHAT)).hasSize(2);
            assertThat(STAND_IN.calls(CHAT).getFirst().prompt()).contains("Ada Quill founded", "Be terse.");
            assertThat(STAND_IN.calls(CHAT).getLast().prompt())
                    .contains("concise title")
                    .doesNotContain("Ada");
        }
    }

    @Test
    void anOpenAiStreamEndsWithItsReasonAndUsageOrWithAnError() {
        STAND_IN.on(CHAT, _ -> new Act.Say(List.of("Ada", " [1]"), _ -> {}, "length"));
        List<String> events = List.of(api.post("/v1/chat/completions", chat(FOUNDER, true))
                .text()
                .substring("data: ".length())
                .split("\n\n(data: )?"));
        JsonNode last = Json.MAPPER.readTree(events.get(events.size() - 2));

        assertThat(events.getLast()).isEqualTo("[DONE]");
        assertThat(last.at("/choices/0/finish_reason").asString()).isEqualTo("length");
        assertThat(last.at("/usage/completion_tokens").asInt()).isPositive();
        assertThat(api.get("/metrics").text()).containsPattern("sluice_llm_tokens_total\\{purpose=\"answer\"} [1-9]");

        STAND_IN.on(CHAT, _ -> new Act.Say(List.of("It was"), _ -> {}, ""));
        assertThat(api.post("/v1/chat/completions", chat(FOUNDER, true))
                        .text()
                        .strip()
                        .lines()
                        .toList()
                        .getLast())
                .startsWith("data: {\"error\":")
                .contains("broke off");
    }

    @Test
    void aStreamThatBreaksOffEndsWithTheQuotedAnswerAndAnError() {
        STAND_IN.on(CHAT, _ -> new Act.Say(List.of("It was"), _ -> {}, ""));

        List<JsonNode> lines = stream(body(FOUNDER));
        assertThat(text(lines)).startsWith("It was").contains("Ada Quill founded Zorbix in 1998. [1]");
        assertThat(lines.getLast().path("error").asString()).contains("broke off");
    }

    @Test
    void anAnswerMayTakeLongerThanAClientMayStall() {
        STAND_IN.on(CHAT, _ -> new Act.Say(List.of("Slow", "ly"), _ -> Thread.sleep(2500), "stop"));

        CompletableFuture<List<JsonNode>> lines = CompletableFuture.supplyAsync(() -> stream(body(FOUNDER)));
        assertThat(query(FOUNDER).path("response").asString()).isEqualTo("Slowly");
        assertThat(text(lines.join())).isEqualTo("Slowly");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/query", "/query/stream", "/v1/chat/completions", "/mcp"})
    void aClientThatLeavesCancelsItsCallThoughNothingIsBeingSentToIt(String path) throws IOException {
        STAND_IN.on(CHAT, _ -> new Act.Say(Collections.nCopies(10_000, "<think>"), _ -> Thread.sleep(20), "stop"));
        String json = Json.MAPPER.writeValueAsString(
                switch (path) {
                    case "/v1/chat/completions" -> chat(FOUNDER, true);
                    case "/mcp" ->
                        Map.of(
                                "jsonrpc",
                                "2.0",
                                "id",
                                1,
                                "method",
                                "tools/call",
                                "params",
                                Map.of("name", "ask", "arguments", body(FOUNDER)));
                    default -> body(FOUNDER);
                });
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port)) {
            socket.getOutputStream()
                    .write("POST %s HTTP/1.1\r\nHost: localhost\r\nX-API-Key: %s\r\nContent-Length: %d\r\n\r\n%s"
                            .formatted(path, api.key(), json.length(), json)
                            .getBytes(UTF_8));
            await().atMost(TestingServer.PATIENCE)
                    .until(() -> STAND_IN.calls(CHAT).size() == 1);
        }
        await().atMost(Duration.ofSeconds(30)).until(() -> STAND_IN.abandoned() == 1);
    }

    @Test
    void throughADefaultNginxEachTokenArrivesBeforeTheNextIsSent(@TempDir Path folder) throws Exception {
        int port = FreePorts.next();
        String site = "server { listen 127.0.0.1:%d; location / { proxy_pass http://127.0.0.1:%d; } }"
                .formatted(port, server.port);
        List<String> tokens = List.of("a", "b", "c", "d", "e");
        List<String> arrived = new CopyOnWriteArrayList<>();
        STAND_IN.on(
                CHAT,
                _ -> new Act.Say(
                        tokens,
                        piece -> await().pollDelay(Duration.ofMillis(300)).until(() -> arrived.size() == piece),
                        "stop"));

        try (Nginx _ = new Nginx(folder, site);
                HttpClient http = HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .build()) {

            HttpRequest request = new Api(port, api.key())
                    .request("/query/stream")
                    .POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body(FOUNDER))))
                    .build();
            http.send(request, HttpResponse.BodyHandlers.ofLines())
                    .body()
                    .map(line -> Json.MAPPER.readTree(line).path("response").asString(""))
                    .filter(piece -> !piece.isEmpty())
                    .forEach(arrived::add);
        }
        assertThat(arrived).isEqualTo(tokens);
    }

    @Test
    void theRerankerDecidesTheOrderAndItsFailureCostsNothingElse() {
        List<String> plain = paths(data(FOUNDER, "enable_rerank", false));
        assertThat(STAND_IN.calls(RERANK)).isEmpty();

        STAND_IN.on(
                RERANK,
                _ -> new Act.Respond(
                        200,
                        Map.of(),
                        "{\"results\":[{\"index\":0,\"relevance_score\":-3},{\"index\":1,\"relevance_score\":2}]}"));
        assertThat(paths(data(FOUNDER, "chunk_top_k", 1))).containsExactly(plain.get(1));

        STAND_IN.on(RERANK, _ -> Act.fail(500));
        assertThat(paths(data(FOUNDER))).isEqualTo(plain);
        JsonNode answer = query(FOUNDER);
        assertThat(answer.path("response").asString()).isEqualTo("The stand-in answers [1].");
        assertThat(answer.at("/warnings/0/error_code").asString()).isEqualTo("RERANK_UNAVAILABLE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Where does she live?        | ada.txt
            How many people work there? | staff.txt
            What about Acme?            | acme.txt
            How do I drain the boiler?  | boiler.txt
            Where does Bo Lind live?    | bo.txt
            """)
    void aFollowUpKeepsItsSubjectAndAChangeOfSubjectDoesNot(String question, String path) {
        assertThat(paths(data(
                        question,
                        "enable_rerank",
                        false,
                        "conversation_history",
                        history(FOUNDER, "Ada Quill did [1]."))))
                .first()
                .isEqualTo(path);
    }

    @Test
    void aConversationDoesNotMakeAnUnrelatedQuestionRelevant() {
        assertThat(query("Which planets have rings?", "conversation_history", history(FOUNDER, "Ada Quill."))
                        .has("refused"))
                .isTrue();
    }

    @Test
    void givenKeywordsAreSearchedFor() {
        JsonNode found = data("Tell me", "ll_keywords", List.of("boiler"), "hl_keywords", List.of("Oslo"));

        assertThat(paths(found)).contains("boiler.txt", "ada.txt");
        assertThat(found.at("/metadata/keywords/high_level/0").asString()).isEqualTo("Oslo");
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 60, 100})
    void theContextKeepsItsBudgetAndItsBestPassage(int budget) {
        String context = query(
                        "Where do the people who founded Zorbix and Acme live?",
                        "only_need_context",
                        true,
                        "max_total_tokens",
                        budget)
                .path("response")
                .asString();

        assertThat(LlmTokens.count(context)).isLessThanOrEqualTo(budget);
        assertThat(context).contains("[1] ");
    }

    @Test
    void whileEmbeddingsAreDownKeywordsAnswerAndOnlyProcessedWaits() {
        Api kb = api.fresh();
        STAND_IN.on(EMBEDDINGS, _ -> Act.fail(503));
        Api.Reply upload = kb.text("pump.txt", "The pump hums at night.");

        JsonNode track = kb.awaitTrack(
                upload.track(), status -> !status.path("waiting_for").isEmpty());
        assertThat(track.at("/waiting_for/0/error_code").asString()).isEqualTo("EMBEDDING_UNAVAILABLE");
        assertThat(kb.search("When does the pump hum?")).containsExactly("pump.txt");

        STAND_IN.reset();
        assertThat(kb.finish(upload).path("status").asString()).isEqualTo("processed");
    }

    private static List<Map<String, String>> history(String... messages) {
        return IntStream.range(0, messages.length)
                .mapToObj(at -> Map.of("role", at % 2 == 0 ? "user" : "assistant", "content", messages[at]))
                .toList();
    }

    /// @param fields names and values, in turn
    private static Map<Object, Object> body(String question, Object... fields) {
        Map<Object, Object> body = new HashMap<>(Map.of("query", question));
        for (int index = 0; index < fields.length; index += 2) {
            body.put(fields[index], fields[index + 1]);
        }
        return body;
    }

    private static JsonNode query(String question, Object... fields) {
        return post("/query", body(question, fields)).json();
    }

    private static JsonNode data(String question, Object... fields) {
        return post("/query/data", body(question, fields)).json();
    }

    private static List<JsonNode> stream(Object body) {
        return post("/query/stream", body)
                .text()
                .lines()
                .map(Json.MAPPER::readTree)
                .toList();
    }

    private static Api.Reply post(String path, Object body) {
        Api.Reply reply = api.post(path, body);
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return reply;
    }

    private static String text(List<JsonNode> lines) {
        return lines.stream().map(line -> line.path("response").asString("")).collect(Collectors.joining());
    }

    private static List<String> paths(JsonNode data) {
        return data.at("/data/chunks").findValuesAsString("file_path");
    }

    private static Map<String, Object> chat(String message, boolean stream) {
        return Map.of(
                "model",
                "sluice:latest",
                "stream",
                stream,
                "options",
                Map.of("temperature", 0.2),
                "messages",
                List.of(Map.of("role", "system", "content", "Be terse."), Map.of("role", "user", "content", message)));
    }
}
