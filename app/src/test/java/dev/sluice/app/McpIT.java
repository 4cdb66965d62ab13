package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Json;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class McpIT {
    private static final String STORY = "Ada Quill founded Zorbix in 1998. Zorbix builds pumps in Oslo.";
    private static final String CURRENT = "2026-07-28";

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, "2025-11-25", "2025-03-26"})
    void theOfficialClientListsTheToolsSearchesAndAsks(String revision, Api api) throws Exception {
        api.finish(api.text("zorbix.txt", STORY));

        JsonNode seen = NpmClients.run("mcp.js", api, revision, "Who founded Zorbix?");

        assertThat(seen.path("revision").asString()).isEqualTo(revision);
        assertThat(seen.path("tools").valueStream().map(JsonNode::asString))
                .containsExactly("search", "ask", "get_document", "explore_graph", "add_text");
        assertThat(seen.at("/search/passages/0/text").asString()).isEqualTo(STORY);
        assertThat(seen.at("/ask/answer").asString()).contains("Ada Quill founded Zorbix", "[1]");
        assertThat(seen.at("/ask/sources/0/file_path").asString()).isEqualTo("zorbix.txt");
    }

    @Test
    void anAgentAddsATextThenFindsItReadsItAndExploresIt(Api api) {
        JsonNode added =
                data(api, "add_text", Map.of("text", STORY, "file_source", "z.txt", "metadata", Map.of("year", 1998)));
        String id = added.path("doc_id").asString();

        assertThat(added.path("status").asString()).isEqualTo("searchable");
        assertThat(data(api, "search", Map.of("query", "pumps", "filter", Map.of("metadata", Map.of("year", 1998))))
                        .findValuesAsString("doc_id"))
                .containsExactly(id);
        assertThat(data(api, "search", Map.of("query", "pumps", "filter", Map.of("path_prefix", "y")))
                        .path("passages"))
                .isEmpty();
        assertThat(data(api, "get_document", Map.of("doc_id", id)).findValuesAsString("text"))
                .containsExactly(STORY);
        JsonNode graph = data(api, "explore_graph", Map.of("entity", "quill"));
        assertThat(graph.path("entities").findValuesAsString("name"))
                .startsWith("Ada Quill")
                .contains("Zorbix");
        assertThat(graph.at("/relations/0/sources/0/doc_id").asString()).isEqualTo(id);
        assertThat(data(api, "explore_graph", Map.of()).findValuesAsString("name"))
                .contains("Zorbix");
        assertThat(data(api, "ask", Map.of("query", "How do whales sleep?"))
                        .path("refused")
                        .asString())
                .isEqualTo("no_context");
    }

    @Test
    void pagesNeitherOverlapNorLeaveAGap(Api api) {
        api.finish(api.text(
                "pumps.md",
                IntStream.range(0, 7)
                        .mapToObj(n -> "# Pump " + n + "\n\n" + ("Pump " + n + " lifts water. ").repeat(35) + "\n\n")
                        .collect(Collectors.joining())));
        JsonNode document = api.document("pumps.md");
        List<String> all = api.chunks(document).stream()
                .map(chunk -> chunk.path("content").asString())
                .toList();

        assertThat(all).hasSizeGreaterThan(6);
        assertThat(pages(api, "get_document", "doc_id", document.path("id").asString(), "from_chunk", "next_chunk"))
                .isEqualTo(all);
        assertThat(pages(api, "search", "query", "pump", "offset", "next_offset"))
                .containsExactlyInAnyOrderElementsOf(all);
    }

    @Test
    void aKeyThatMayNotWriteIsNeitherOfferedAddTextNorLetCallIt(Api api) {
        Api reader = api.withKey("read");

        assertThat(reader.post("/mcp", request("tools/list", Map.of())).text())
                .contains("explore_graph")
                .doesNotContain("add_text");
        assertThat(current(reader, "tools/list", Map.of()).text())
                .contains("explore_graph")
                .doesNotContain("add_text");
        assertThat(failure(reader, "add_text", Map.of("text", STORY))).startsWith("FORBIDDEN");
        assertThat(current(
                                reader,
                                "tools/call",
                                Map.of("name", "add_text", "arguments", Map.of("text", STORY)),
                                "Mcp-Name",
                                "add_text")
                        .json()
                        .at("/result/isError")
                        .asBoolean())
                .isTrue();
        assertThat(api.documents()).isEmpty();
    }

    @Test
    void toolsKeepToTheKnowledgeBasesAndGroupsOfTheKey(Api shared) {
        Api owner = shared.inNewTenant();
        Api other = owner.fresh();
        String id = data(
                        owner,
                        "add_text",
                        Map.of("text", STORY, "knowledge_base", other.kb(), "allowed_groups", List.of("board")))
                .path("doc_id")
                .asString();
        Map<String, Object> there =
                Map.of("query", "Zorbix", "entity", "Zorbix", "doc_id", id, "knowledge_base", other.kb());
        Api narrow = owner.as(owner.post("/admin/keys", Map.of("role", "admin", "kbs", List.of("default")))
                .json()
                .path("key")
                .asString());
        Api member = owner.withKey("read", "board");
        Api outsider = owner.withKey("read", "sales");

        for (String tool : List.of("search", "ask", "get_document", "explore_graph")) {
            assertThat(call(member, tool, there).text()).as(tool).contains("Quill");
            assertThat(call(outsider, tool, there).text()).as(tool).doesNotContain("Quill");
            assertThat(failure(narrow, tool, there)).contains("KB_NOT_FOUND", "[default]");
        }
        // One message's choice does not last into the next.
        JsonNode both = owner.post(
                        "/mcp", List.of(toolCall("search", there), toolCall("search", Map.of("query", "Zorbix"))))
                .json();
        assertThat(both.at("/0/result/structuredContent/passages")).hasSize(1);
        assertThat(both.at("/1/result/structuredContent/passages")).isEmpty();
        assertThat(both.at("/1/result/structuredContent/knowledge_bases").toString())
                .contains(other.kb());
    }

    @Test
    void aBatchOfAHundredIsServedAndALargerOneIsNotBegun(Api api) {
        List<Object> batch = new ArrayList<>(Collections.nCopies(100, request("ping", Map.of())));
        assertThat(api.post("/mcp", batch).json().findValues("result")).hasSize(100);

        batch.addFirst(toolCall("add_text", Map.of("text", STORY)));
        assertThat(error(api.post("/mcp", batch))).isEqualTo("400 -32600");
        assertThat(error(api.post("/mcp", List.of(batch.getFirst(), request("initialize", Map.of())))))
                .isEqualTo("400 -32600");
        assertThat(error(send(api, batch.subList(0, 2), "MCP-Protocol-Version", "2025-06-18")))
                .isEqualTo("400 -32600");

        api.finish(api.text("later.txt", "It comes after anything that the batches wrote."));
        assertThat(api.paths()).containsExactly("later.txt");
        assertThat(api.post("/mcp", List.of(Map.of("jsonrpc", "2.0", "method", "notifications/initialized")))
                        .status())
                .isEqualTo(202);
    }

    @Test
    void eachCallOfABatchCountsAgainstTheRate(Api api) {
        Api limited = api.as(api.post("/admin/keys", Map.of("role", "read", "rate", 2))
                .json()
                .path("key")
                .asString());

        JsonNode answers = limited.post("/mcp", Collections.nCopies(3, toolCall("search", Map.of("query", "pumps"))))
                .json();

        assertThat(answers.findValuesAsString("isError")).containsExactly("false", "false", "true");
        assertThat(error(call(limited, "search", Map.of("query", "pumps")))).isEqualTo("429 -32000");
    }

    @Test
    void aUsersQuestionsThroughEveryDoorShareOneRate(Api shared) {
        Api admin = shared.inNewTenant();
        admin.post("/admin/users", Map.of("name", "analyst", "password", "a long passphrase"));
        Api user = admin.as(admin.as(null)
                .post("/login", Map.of("username", "analyst", "password", "a long passphrase"))
                .json()
                .path("access_token")
                .asString());

        JsonNode allowed = user.post("/mcp", Collections.nCopies(60, toolCall("search", Map.of("query", "pumps"))))
                .json();

        assertThat(allowed.findValuesAsString("isError")).hasSize(60).containsOnly("false");
        assertThat(List.of(
                        call(user, "ask", Map.of("query", "pumps")),
                        user.post("/retrieval", Map.of()),
                        user.post("/v1/chat/completions", Map.of())))
                .allSatisfy(reply -> {
                    assertThat(reply.code()).isEqualTo("429 RATE_LIMITED");
                    assertThat(reply.header("Retry-After")).isNotEmpty();
                });
        assertThat(user.post("/mcp", request("tools/list", Map.of())).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"jsonrpc": "2.0", "id": 1                                                   | 400 -32700
            []                                                                           | 400 -32600
            7                                                                            | 400 -32600
            {"id": 1, "method": "ping"}                                                  | 400 -32600
            {"jsonrpc": "2.0", "id": {}, "method": "ping"}                               | 400 -32600
            {"jsonrpc": "2.0", "id": 99999999999999999999, "method": "ping"}             | 400 -32600
            {"jsonrpc": "2.0", "id": 1, "method": "prompts/list"}                        | 200 -32601
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}                          | 200 -32602
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": [1]}           | 200 -32602
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "x"}} | 200 -32602
            """)
    void aBadMessageGetsItsJsonRpcError(String body, String expected, Api api) {
        assertThat(error(api.send(api.request("/mcp").POST(HttpRequest.BodyPublishers.ofString(body)))))
                .isEqualTo(expected);
    }

    @Test
    void theTransportRefusesAsTheProtocolPrescribes(Api api) {
        Map<String, Object> search = Map.of("name", "search", "arguments", Map.of("query", "pumps"));
        Map<String, Object> large = toolCall("add_text", Map.of("text", "a".repeat(SharedServer.BODY_SIZE)));

        assertThat(error(api.post("/mcp", large))).isEqualTo("413 -32000");
        assertThat(error(send(api, large, "Origin", "http://elsewhere.example")))
                .isEqualTo("403 -32000");
        assertThat(api.get("/mcp").header("Allow")).isEqualTo("POST");
        assertThat(current(api, "server/discover", Map.of())
                        .json()
                        .at("/result/supportedVersions")
                        .toString())
                .contains(CURRENT);
        assertThat(current(api, "tools/call", search, "Mcp-Name", "=?base64?c2VhcmNo?=")
                        .json()
                        .at("/result/resultType")
                        .asString())
                .isEqualTo("complete");
        assertThat(error(current(api, "tools/call", search))).isEqualTo("400 -32020");
        assertThat(error(current(api, "tools/call", search, "Mcp-Name", "ask"))).isEqualTo("400 -32020");
        assertThat(error(current(api, "ping", Map.of()))).isEqualTo("404 -32601");
        Map<String, Object> list = request("tools/list", Map.of());
        assertThat(error(send(api, list, "MCP-Protocol-Version", CURRENT, "Mcp-Method", "tools/list")))
                .isEqualTo("400 -32602");
        assertThat(error(send(
                        api,
                        Map.of("jsonrpc", "2.0", "method", "notifications/initialized"),
                        "MCP-Protocol-Version",
                        "2099-01-01")))
                .isEqualTo("400 -32022");
        Api.Reply unknown = send(api, list, "MCP-Protocol-Version", "2099-01-01");
        assertThat(error(unknown)).isEqualTo("400 -32022");
        assertThat(unknown.json().at("/error/data/supported").toString()).contains(CURRENT, "2025-03-26");
        assertThat(failure(api, "search", Map.of("query", "pumps", "limit", 999)))
                .contains("limit");
        assertThat(error(call(api, "search", Map.of("query", "pumps", "filter", Map.of("doc_ids", new int[10_000])))))
                .isEqualTo("400 -32600");
        assertThat(data(api, "explore_graph", Collections.singletonMap("entity", Json.MAPPER.nullNode()))
                        .has("entities"))
                .isTrue();
    }

    private static List<String> pages(Api api, String tool, String name, String value, String from, String next) {
        List<String> texts = new ArrayList<>();
        for (int at = 0; at >= 0; ) {
            JsonNode page = data(api, tool, Map.of(name, value, from, at, "limit", 3));
            assertThat(page.findValues("text")).hasSizeBetween(1, 3);
            texts.addAll(page.findValuesAsString("text"));
            at = page.path(next).asInt(-1);
        }
        return texts;
    }

    private static JsonNode data(Api api, String tool, Map<String, ?> arguments) {
        Api.Reply reply = call(api, tool, arguments);
        assertThat(reply.json().at("/result/isError").asBoolean(true))
                .as(reply.text())
                .isFalse();
        return reply.json().at("/result/structuredContent");
    }

    private static String failure(Api api, String tool, Map<String, ?> arguments) {
        Api.Reply reply = call(api, tool, arguments);
        assertThat(reply.json().at("/result/isError").asBoolean(false))
                .as(reply.text())
                .isTrue();
        return reply.json().at("/result/content/0/text").asString();
    }

    private static Api.Reply call(Api api, String tool, Map<String, ?> arguments) {
        return api.post("/mcp", toolCall(tool, arguments));
    }

    private static Api.Reply current(Api api, String method, Map<String, ?> params, String... headers) {
        Map<String, Object> withMeta = new HashMap<>(params);
        withMeta.put(
                "_meta",
                Map.of(
                        "io.modelcontextprotocol/protocolVersion",
                        CURRENT,
                        "io.modelcontextprotocol/clientCapabilities",
                        Map.of()));
        return send(
                api,
                request(method, withMeta),
                Stream.concat(Stream.of("MCP-Protocol-Version", CURRENT, "Mcp-Method", method), Stream.of(headers))
                        .toArray(String[]::new));
    }

    private static Api.Reply send(Api api, Object body, String... headers) {
        return api.send(api.request("/mcp")
                .headers(headers)
                .POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body))));
    }

    private static Map<String, Object> toolCall(String tool, Map<String, ?> arguments) {
        return request("tools/call", Map.of("name", tool, "arguments", arguments));
    }

    private static Map<String, Object> request(String method, Map<String, ?> params) {
        return Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params);
    }

    private static String error(Api.Reply reply) {
        return reply.status() + " " + reply.json().at("/error/code").asString(reply.text());
    }
}
