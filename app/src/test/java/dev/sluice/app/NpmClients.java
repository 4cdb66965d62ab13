package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/// Runs the scripts that drive outside clients. A test that needs one skips until they are installed.
final class NpmClients {
    private static final Path FOLDER = Path.of(System.getProperty("sluice.root"), "app/src/test/clients");

    private NpmClients() {}

    /// What the script prints. It is given the server's URL, the key and the knowledge base before these arguments.
    static JsonNode run(String script, Api api, String... arguments) throws IOException, InterruptedException {
        assumeTrue(Files.exists(FOLDER.resolve("node_modules")), "Run `npm install` in " + FOLDER);
        List<String> command =
                new ArrayList<>(List.of("node", script, "http://127.0.0.1:" + api.port(), api.key(), api.kb()));
        command.addAll(List.of(arguments));
        Process node = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] printed = node.getInputStream().readAllBytes();
        assertThat(node.waitFor()).as(script).isZero();
        return Json.MAPPER.readTree(printed);
    }
}
