package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Json;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class GraphIT {
    private static final String FOUNDED = "Ada Quill founded Zorbix.";
    private static final String LIVES = "Ada Quill lives in Oslo.";

    @Test
    void aDeletedDocumentLeavesTheGraphOfTheOthersAlone(Api api) {
        Api fresh = api.fresh();
        fresh.finish(fresh.text("b.txt", LIVES));
        api.finish(api.text("a.txt", FOUNDED));
        api.finish(api.text("b.txt", LIVES));
        assertThat(query(api, "Who founded Zorbix?", "mix").toString()).contains(FOUNDED);

        JsonNode details = api.delete(
                        "/documents/" + api.document("a.txt").path("id").asString())
                .json()
                .path("details");

        assertThat(details.path("entities_affected").asInt()).isEqualTo(2);
        assertThat(details.path("relations_affected").asInt()).isEqualTo(1);
        assertThat(graph(api)).contains(LIVES).isEqualTo(graph(fresh));
        assertThat(query(api, "Who founded Zorbix?", "mix").toString()).doesNotContain("Zorbix");
    }

    @Test
    void aDocumentThatIsDeletedOnItsWayNeverAppears(Api api) {
        String id = api.text("a.txt", (FOUNDED + "\n\n").repeat(5000))
                .json()
                .path("doc_id")
                .asString();
        assertThat(api.delete("/documents/" + id).status()).isEqualTo(200);

        api.finish(api.text("b.txt", LIVES));

        assertThat(api.get("/graph/label/list").text()).isEqualTo("[\"Ada Quill\",\"Oslo\"]");
    }

    @Test
    void threeSpellingsInThreeFilesAreOneNodeWithThreeSources(Api api) {
        add(
                api,
                "We buy from ACME CORP twice a year.",
                "Our pumps come from Acme Corp. and last long.",
                "Acme Corp makes pumps.");

        assertThat(api.get("/graph/label/search?q=acme").text()).isEqualTo("[\"Acme Corp\"]");
        assertThat(api.get("/graphs?label=acme+corp.&max_depth=0")
                        .json()
                        .at("/nodes/0/properties/file_path")
                        .asString()
                        .split("<SEP>"))
                .hasSize(3);
    }

    @Test
    void theGraphModesReachThePassageOneHopAway(Api api) {
        add(
                api,
                "Blue Harbour\n\nBlue Harbour is a film directed by Ines Varga.",
                "Ines Varga\n\nInes Varga grew up in Szeged.",
                "Red Hill\n\nRed Hill is a film whose director was born at sea.");
        String question = "Where was the director of the film Blue Harbour born?";

        assertThat(paths(query(api, question, "naive"))).startsWith("0.txt", "2.txt");
        assertThat(query(api, question, "naive").path("entities")).isEmpty();
        for (String mode : List.of("mix", "local", "hybrid")) {
            JsonNode data = query(api, question, mode);
            assertThat(paths(data)).as(mode).startsWith("0.txt", "1.txt");
            assertThat(data.at("/entities/0/entity_name").asString()).as(mode).isEqualTo("Blue Harbour");
        }
        assertThat(query(api, "Which films were directed by whom?", "global")
                        .at("/relationships/0/description")
                        .asString())
                .isEqualTo("Blue Harbour is a film directed by Ines Varga.");
        for (String mode : List.of("mix", "local", "global", "hybrid")) {
            assertThat(api.post(
                                    "/query/data",
                                    Map.of("query", question, "mode", mode, "filter", Map.of("path_prefix", "0")))
                            .text())
                    .as(mode)
                    .contains("Ines Varga")
                    .doesNotContain("Szeged", "Red Hill");
        }
    }

    @Test
    void editsShowAtOnceAndOutliveTheirDocuments(Api api) {
        add(api, FOUNDED, LIVES);

        ok(send(
                api,
                "PUT",
                "/graph/entity",
                Map.of(
                        "entity_name",
                        "Ada Quill",
                        "allow_rename",
                        true,
                        "updated_data",
                        Map.of("entity_name", "A. Quill", "description", "A chemist"))));
        ok(api.post(
                "/graph/entity/create", Map.of("entity_name", "AC/DC", "entity_data", Map.of("entity_type", "Band"))));
        ok(api.post(
                "/graph/relation/create",
                Map.of(
                        "source_entity",
                        "AC/DC",
                        "target_entity",
                        "Oslo",
                        "relation_data",
                        Map.of("description", "Played there"))));
        ok(send(
                api,
                "PUT",
                "/graph/relation",
                Map.of("source_id", "Oslo", "target_id", "A. Quill", "updated_data", Map.of("keywords", "home"))));
        ok(api.delete("/graph/entity/Zorbix"));
        String edited = graph(api);
        api.documents()
                .forEach(document ->
                        api.delete("/documents/" + document.path("id").asString()));
        assertThat(api.get("/graph/label/list?kind=type").text()).isEqualTo("[\"Band\"]");
        add(api, FOUNDED, LIVES);

        assertThat(graph(api))
                .isEqualTo(edited)
                .contains("A chemist", "Played there", "\"home\"")
                .doesNotContain("Zorbix");
        assertThat(query(api, "Who is Ada Quill?", "local")
                        .at("/entities/0/description")
                        .asString())
                .isEqualTo("A chemist");

        ok(api.delete("/graph/relation?source_id=Oslo&target_id=A.+Quill"));
        ok(api.post(
                "/graph/entities/merge",
                Map.of("entities_to_change", List.of("Oslo"), "entity_to_change_into", "Norway")));
        assertThat(api.get("/graphs?label=Norway").json().path("nodes").findValuesAsString("id"))
                .containsExactly("Norway", "AC/DC");
        ok(send(api, "DELETE", "/graph/relation/delete", Map.of("source_entity", "Norway", "target_entity", "AC/DC")));
        ok(api.delete("/graph/entity/AC%2FDC"));
        ok(send(api, "DELETE", "/graph/entity/delete", Map.of("entity_name", "Norway")));
        assertThat(api.get("/graph/label/popular").text()).isEqualTo("[\"A. Quill\"]");
        assertThat(api.get("/graph/entity/exists?name=Norway")
                        .json()
                        .path("exists")
                        .asBoolean(true))
                .isFalse();
    }

    @Test
    void aWrongEditIsRefusedWithItsCause(Api api) {
        add(api, FOUNDED, LIVES);
        Map<String, Object> taken = Map.of("entity_name", "Zorbix");

        assertThat(api.delete("/graph/entity/Nobody").code()).isEqualTo("404 ENTITY_NOT_FOUND");
        assertThat(api.delete("/graph/relation?source_id=Oslo&target_id=Zorbix").code())
                .isEqualTo("404 RELATION_NOT_FOUND");
        assertThat(api.post("/graph/entity/create", Map.of("entity_name", "OSLO", "entity_data", Map.of()))
                        .code())
                .isEqualTo("400 ALREADY_EXISTS");
        assertThat(api.post("/graph/entity/edit", Map.of("entity_name", "Oslo", "updated_data", taken))
                        .code())
                .isEqualTo("400 INVALID_REQUEST");
        assertThat(api.post(
                                "/graph/entity/edit",
                                Map.of("entity_name", "Oslo", "updated_data", taken, "allow_rename", true))
                        .code())
                .isEqualTo("400 ALREADY_EXISTS");
        assertThat(api.post("/graph/entity/edit", Map.of("entity_name", "Oslo")).code())
                .isEqualTo("422 VALIDATION_ERROR");
        assertThat(api.get("/graphs").code()).isEqualTo("422 VALIDATION_ERROR");
    }

    private static void add(Api api, String... texts) {
        api.finish(api.post(
                "/documents/texts",
                Map.of(
                        "texts",
                        List.of(texts),
                        "file_sources",
                        IntStream.range(0, texts.length)
                                .mapToObj(i -> i + ".txt")
                                .toList())));
    }

    /// The whole graph, without the ids and times that differ between two uploads.
    private static String graph(Api api) {
        return api.get("/graphs?label=*").text().replaceAll("doc-[0-9a-f]+|\"created_at\":[0-9]+", "");
    }

    private static JsonNode query(Api api, String question, String mode) {
        return api.post("/query/data", Map.of("query", question, "mode", mode))
                .json()
                .path("data");
    }

    private static List<String> paths(JsonNode data) {
        return data.path("chunks").findValuesAsString("file_path");
    }

    private static Api.Reply send(Api api, String method, String path, Object json) {
        return api.send(api.request(path)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(json))));
    }

    private static void ok(Api.Reply reply) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
    }
}
