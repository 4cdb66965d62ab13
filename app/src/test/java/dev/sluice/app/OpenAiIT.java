package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class OpenAiIT {
    @Test
    void theNpmClientStreamsAnAnswerFromTheKnowledgeBaseThatItsModelNames(Api api) throws Exception {
        api.finish(api.text("zorbix.txt", "Ada Quill founded Zorbix in 1998."));

        JsonNode seen = NpmClients.run("openai.js", api, "Who founded Zorbix?");

        assertThat(seen.path("models").valueStream().map(JsonNode::asString))
                .contains("sluice:latest", "sluice/" + api.kb());
        assertThat(seen.at("/streamed/choices/0/message/content").asString())
                .contains("Ada Quill founded Zorbix", "[1] `zorbix.txt`")
                .isEqualTo(seen.at("/whole/choices/0/message/content").asString());
        assertThat(seen.path("pieces").asInt()).isGreaterThan(1);
        assertThat(seen.at("/streamed/choices/0/finish_reason").asString()).isEqualTo("stop");
        assertThat(seen.at("/streamed/usage").has("total_tokens")).isTrue();
        assertThat(seen.at("/refusal/kind").asString()).isEqualTo("AuthenticationError");
        assertThat(seen.at("/refusal/message").asString()).contains("not valid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                                 | 400 | must end with
            {"messages": [{"content": "a"}]}                                                   | 400 | `role`
            {"messages": [{"role": "assistant", "content": "a"}]}                              | 400 | the user's
            {"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}               | 400 | pictures
            {"messages": [{"role": "user", "content": "/bypass a"}], "stream": true}           | 400 | llm.url
            {"messages": [{"role": "user", "content": "a"}], "model": "sluice/no-such"}        | 404 | knowledge base
            """)
    void aBadRequestIsToldItsCauseInOpenAisForm(String body, int status, String cause, Api api) {
        Api.Reply reply = api.send(api.request("/v1/chat/completions").POST(HttpRequest.BodyPublishers.ofString(body)));

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.json().at("/error/message").asString()).contains(cause);
        assertThat(reply.json().at("/error/type").asString()).isEqualTo("invalid_request_error");
    }

    @Test
    void aRouteThatSluiceLacksIsRefusedInThatFormToo(Api api) {
        assertThat(api.post("/v1/embeddings", Map.of()).json().at("/error/code").asString())
                .isEqualTo("not_found");
    }
}
