package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class DifyIT {
    private static final String PROBE = """
            {"knowledge_id":"","query":"","retrieval_setting":{"top_k":1,"score_threshold":0.0}}""";

    @ParameterizedTest
    @ValueSource(strings = {"", PROBE})
    void aProbePassesWithTheKeyAndFailsWithout(String probe, Api api) {
        Api.Reply reply = send(api, "Bearer " + api.key(), probe);

        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.text()).isEqualTo("{\"records\":[]}");
        assertThat(error(send(api, "Bearer wrong", probe))).isEqualTo("403 1002");
        assertThat(error(send(api, api.key(), probe))).isEqualTo("403 1001");
    }

    @Test
    void recordsComeBestFirstWithScoresThatAThresholdCanUse(Api api) {
        api.finish(api.post(
                "/documents/texts",
                Map.of(
                        "texts", List.of("Ada Quill founded Zorbix in 1998.", "Zorbix has a canteen that serves soup."),
                        "file_sources", List.of("history.txt", "canteen.txt"))));

        JsonNode records = ask(api, "Who founded Zorbix?", 5, 0, "null").json().path("records");

        assertThat(records.findValuesAsString("title")).containsExactly("history.txt", "canteen.txt");
        assertThat(records.at("/0/content").asString()).contains("Ada Quill");
        assertThat(records.at("/0/metadata/document_id").asString())
                .isEqualTo(api.document("history.txt").path("id").asString());
        assertThat(records.at("/0/score").asDouble()).isBetween(0.7, 1.0);
        assertThat(titles(ask(api, "Who founded Zorbix?", 5, 0.6, "null"))).containsExactly("history.txt");
        assertThat(titles(ask(api, "Who founded Zorbix?", 1, 0, "null"))).containsExactly("history.txt");
        assertThat(titles(ask(api, "How do whales sleep?", 5, 0, "null"))).isEmpty();
        assertThat(error(ask(new Api(api.port(), api.key(), "default", "no-such"), "Zorbix", 5, 0, "null")))
                .isEqualTo("404 2001");
    }

    @Test
    void conditionsNarrowTheSearchItselfAndFollowChanges(Api api) {
        api.finish(api.post(
                "/documents/texts",
                Map.of(
                        "texts",
                                List.of(
                                        "Pumps, pumps and more pumps.",
                                        "The annual report mentions pumps once among much else."),
                        "file_sources", List.of("best.txt", "report.txt"),
                        "metadatas",
                                List.of(
                                        Map.of("year", 2020, "kind", "advert"),
                                        Map.of("year", 2024, "kind", "report")))));
        String recent = """
                {"logical_operator": "and", "conditions": [{"name": "year", "comparison_operator": "≥", "value": 2024}]}""";
        String reports = """
                {"conditions": [{"name": ["kind"], "comparison_operator": "is", "value": "report"}]}""";

        assertThat(titles(ask(api, "pumps", 1, 0, "null"))).containsExactly("best.txt");
        assertThat(titles(ask(api, "pumps", 1, 0, recent))).containsExactly("report.txt");
        assertThat(titles(ask(api, "pumps", 1, 0, reports))).containsExactly("report.txt");
        assertThat(titles(ask(api, "pumps", 1, 0, recent.replace("2024", "2030"))))
                .isEmpty();
        assertThat(error(ask(api, "pumps", 1, 0, recent.replace("≥", "about")))).isEqualTo("422 422");

        api.finish(api.post(
                "/documents/text",
                Map.of("text", "New pumps.", "file_source", "new.txt", "metadata", Map.of("year", 2025))));
        assertThat(titles(ask(api, "pumps", 5, 0, recent))).containsExactlyInAnyOrder("new.txt", "report.txt");
    }

    private static Api.Reply ask(Api api, String query, int topK, double threshold, String condition) {
        return send(api, "Bearer " + api.key(), """
                {"knowledge_id": "%s", "query": "%s", "retrieval_setting": {"top_k": %s, "score_threshold": %s},
                 "metadata_condition": %s}""".formatted(api.kb(), query, topK, threshold, condition));
    }

    /// Dify sends no header of Sluice's own.
    private static Api.Reply send(Api api, String authorization, String body) {
        return api.send(HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + api.port() + "/retrieval"))
                .headers("Authorization", authorization, "Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private static List<String> titles(Api.Reply reply) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return reply.json()
                .path("records")
                .valueStream()
                .map(found -> found.path("title").asString())
                .toList();
    }

    private static String error(Api.Reply reply) {
        assertThat(reply.json().path("error_msg").asString()).isNotBlank();
        return reply.status() + " " + reply.json().path("error_code").intValue();
    }
}
