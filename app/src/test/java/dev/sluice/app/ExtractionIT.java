package dev.sluice.app;

import static dev.sluice.models.testing.TestingModelServer.Route.CHAT;
import static dev.sluice.models.testing.TestingModelServer.Route.EMBEDDINGS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.models.LlmTokens;
import dev.sluice.models.testing.Act;
import dev.sluice.models.testing.Imitation;
import dev.sluice.models.testing.TestingModelServer;
import dev.sluice.models.testing.TestingModelServer.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// The `llm` extractor through outages and restarts, and a change of embedding model.
class ExtractionIT {
    @AutoClose
    private static final TestingModelServer STAND_IN = new TestingModelServer();

    @AutoClose
    private static TestingServer server;

    private Api api;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = ModelledServer.of(folder, STAND_IN, "SLUICE_GRAPH_EXTRACTOR", "llm", "SLUICE_KAFKA_PARTITIONS", "2")
                .start();
    }

    @BeforeEach
    void reset() {
        STAND_IN.reset();
        api = server.api.fresh();
    }

    @Test
    void aShortDocumentCostsOneSmallCallAndSendingItAgainOrDeletingItCostsNone() {
        String text = prose(0, 1500);
        assertProcessed(api.text("a.txt", text));
        assertThat(types()).containsExactly(Imitation.TYPE);
        JsonNode call = STAND_IN.calls(CHAT).getFirst().body();
        assertThat(LlmTokens.count(call.toString()))
                .as("the whole request, with its schema")
                .isLessThanOrEqualTo(1400);

        assertProcessed(api.text("a.txt", text));
        assertProcessed(api.file("a.txt", text.getBytes(UTF_8), "reparse", "true"));
        assertThat(api.delete("/documents/" + api.document("a.txt").path("id").asString())
                        .status())
                .isEqualTo(200);
        assertThat(STAND_IN.calls(CHAT)).hasSize(1);
    }

    @Test
    void afterA429TheRetryWaitsAndNoFinishedStretchIsSentAgain() {
        STAND_IN.on(CHAT, call -> call.number() == 5 ? Act.tooManyRequests(1) : Act.behave());
        String text = prose(0, 80_000);
        assertProcessed(api.text("long.txt", text));

        List<Call> calls = STAND_IN.calls(CHAT);
        List<Call> repeats = calls.stream()
                .filter(call -> call.prompt().equals(calls.get(4).prompt()))
                .toList();
        assertThat(repeats).hasSize(2);
        assertThat(repeats.getLast().at())
                .isAfterOrEqualTo(repeats.getFirst().at().plusSeconds(1));
        assertThat(calls.stream().map(Call::prompt).distinct()).hasSize(calls.size() - 1);
        String kept = String.join(
                " ",
                api.chunks(api.document("long.txt")).stream()
                        .map(chunk -> chunk.path("content").asString())
                        .toList());
        assertThat(kept).containsSubsequence(text.split("\n\n"));
    }

    @ParameterizedTest
    @CsvSource({"401, refused the key, refused", "0, broke off, unavailable"})
    void throughAnOutageDocumentsWaitSearchableAndADeletedOneIsNeverSentAgain(int status, String cause, String health) {
        STAND_IN.on(CHAT, _ -> status == 0 ? new Act.HangUp() : Act.fail(status));
        Api.Reply doomed = api.text("doomed.txt", "Ada Quill founded Zorbix.");
        JsonNode track =
                api.awaitTrack(doomed.track(), now -> !now.path("waiting_for").isEmpty());
        assertThat(track.at("/waiting_for/0/detail").asString()).contains(cause);
        assertThat(api.get("/health").json().path("llm_status").asString()).isEqualTo(health);
        JsonNode waiting = api.document("doomed.txt");
        assertThat(waiting.path("status").asString()).isEqualTo("processing");
        assertThat(api.search("Who founded Zorbix?")).containsExactly("doomed.txt");

        assertThat(api.delete("/documents/" + waiting.path("id").asString()).status())
                .isEqualTo(200);
        Api.Reply second = api.text("second.txt", "Bo Lind lives in Turku.");
        api.awaitTrack(second.track(), now -> now.path("documents_searchable").asInt() == 1);
        STAND_IN.reset();

        assertProcessed(second);
        assertThat(api.paths()).containsExactly("second.txt");
        assertThat(api.get("/graph/label/list").text()).contains("Turku").doesNotContain("Zorbix");
        assertThat(STAND_IN.calls(CHAT)).extracting(Call::prompt).noneMatch(prompt -> prompt.contains("Zorbix"));
    }

    @Test
    void badRepliesLeaveAWarningAndAreNotKept() {
        byte[] text = "Ada Quill founded Zorbix.".getBytes(UTF_8);
        STAND_IN.on(CHAT, _ -> Act.say(""));
        assertThat(api.finish(api.file("a.txt", text))
                        .at("/warnings/0/error_code")
                        .asString())
                .isEqualTo("GRAPH_BY_RULES");
        assertThat(STAND_IN.calls(CHAT)).hasSize(2);
        assertThat(types()).isNotEmpty().doesNotContain(Imitation.TYPE);

        STAND_IN.on(
                CHAT,
                _ -> Act.say(
                        "<think>{\"entities\":</think>```json\n", Imitation.extraction("Ada Quill, Zorbix"), "\n```"));
        assertProcessed(api.file("a.txt", text, "reparse", "true"));
        assertThat(STAND_IN.calls(CHAT)).hasSize(3);
    }

    @Test
    void afterAKillOnlyTheCallInFlightIsRepeated() throws IOException {
        STAND_IN.on(
                CHAT,
                call -> call.prompt().contains("Part 0.")
                        ? new Act.Say(List.of(), _ -> new CountDownLatch(1).await(), "stop")
                        : Act.behave());
        Api.Reply upload = api.post(
                "/documents/texts",
                Map.of(
                        "texts",
                        IntStream.range(0, 10)
                                .mapToObj(n -> prose(100 * n, 300))
                                .toList()));
        api.awaitTrack(
                upload.track(), track -> track.path("documents_processed").asInt() == 9);

        server.kill();
        STAND_IN.reset();
        server.start();
        assertProcessed(upload);
        assertThat(STAND_IN.calls(CHAT))
                .singleElement()
                .matches(call -> call.prompt().contains("Part 0."));
    }

    @Test
    void anotherEmbeddingModelIsRefusedUntilReEmbedWhichCallsNoLlm() throws Exception {
        assertProcessed(api.text("a.txt", "The pump hums at night."));
        server.stop();
        STAND_IN.reset();

        server.environment.put("SLUICE_EMBEDDING_MODEL", "another");
        assertThat(server.run("up").err())
                .containsPattern("of \\d+ chunks")
                .contains("stand-in-embedding", "another", "--re-embed");
        server.environment.put("SLUICE_EMBEDDING_MODEL", "stand-in-embedding");
        STAND_IN.dimensions(1536);
        assertThat(server.run("up").err()).contains("256 dimensions", "1536 dimensions");

        server.environment.put("SLUICE_EMBEDDING_MODEL", "another");
        STAND_IN.on(EMBEDDINGS, _ -> Act.fail(503));
        server.start("--re-embed");
        assertThat(api.search("When does the pump hum?")).containsExactly("a.txt");
        assertThat(api.document("a.txt").path("status").asString()).isEqualTo("processing");

        STAND_IN.on(EMBEDDINGS, _ -> Act.behave());
        await().atMost(TestingServer.PATIENCE)
                .until(() -> api.document("a.txt").path("status").asString().equals("processed"));
        assertThat(api.search("When does the pump hum?")).containsExactly("a.txt");
        assertThat(types()).containsExactly(Imitation.TYPE);
        assertThat(STAND_IN.calls(CHAT)).isEmpty();
    }

    private List<String> types() {
        return api.get("/graph/label/list?kind=type")
                .json()
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private void assertProcessed(Api.Reply upload) {
        JsonNode track = api.finish(upload);
        assertThat(track.path("status").asString()).isEqualTo("processed");
        assertThat(track.path("warnings")).isEmpty();
    }

    /// Paragraphs numbered from `first`, up to about this length.
    private static String prose(int first, int chars) {
        StringJoiner text = new StringJoiner("\n\n");
        for (int part = first; text.length() < chars; part++) {
            text.add("Part " + part + ". Ada Quill met Bo Lind in Oslo, where they signed order " + 7919 * part
                    + " for Zorbix.");
        }
        return text.toString();
    }
}
