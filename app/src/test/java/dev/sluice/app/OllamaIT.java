package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class OllamaIT {

    @Test
    void theNpmClientListsTheModelsAndHoldsAStreamedChat(Api api) throws Exception {

        api.finish(api.text("zorbix.txt", "Ada Quill founded Zorbix in 1998. Zorbix builds pumps in Oslo."));

        JsonNode seen = NpmClients.run(
                "ollama.js",
                api,
                "Who founded Zorbix?",
                "/local What does Zorbix build?",
                "/naivecontext Where is Zorbix?",
                "/bypass Hello");

        assertThat(seen.path("models").toString()).isEqualTo("[\"lightrag:latest\",\"sluice:latest\"]");
        assertThat(seen.at("/replies/0/text").asString()).contains("Ada Quill founded Zorbix", "[1] `zorbix.txt`");
        assertThat(seen.at("/replies/0/pieces").asInt()).isGreaterThan(2);
        assertThat(seen.at("/replies/1/text").asString()).contains("builds pumps");
        assertThat(seen.at("/replies/2/text").asString())
                .contains("Ada Quill founded Zorbix in 1998. Zorbix builds pumps in Oslo.")
                .doesNotContain("Sources:");
        assertThat(seen.at("/replies/3/error").asString()).contains("llm.url");
    }
}
