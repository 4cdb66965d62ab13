package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class OllamaIT {
    private static final Path CLIENTS = Path.of(System.getProperty("sluice.root"), "app/src/test/clients");

    @Test
    void theNpmClientListsTheModelsAndHoldsAStreamedChat(Api api) throws Exception {
        assumeTrue(Files.exists(CLIENTS.resolve("node_modules/ollama")), "Run `npm install` in " + CLIENTS);
        api.finish(api.text("zorbix.txt", "Ada Quill founded Zorbix in 1998. Zorbix builds pumps in Oslo."));

        Process node = new ProcessBuilder(
                        "node",
                        "ollama.js",
                        "http://127.0.0.1:" + api.port(),
                        api.key(),
                        api.kb(),
                        "Who founded Zorbix?",
                        "/local What does Zorbix build?",
                        "/naivecontext Where is Zorbix?",
                        "/bypass Hello")
                .directory(CLIENTS.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        JsonNode seen = Json.MAPPER.readTree(node.getInputStream().readAllBytes());

        assertThat(node.waitFor()).isZero();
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
