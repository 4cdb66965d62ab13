package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.models.testing.Act;
import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The pages on a server with an LLM, a user and a public knowledge base.
class PublicWebUiIT {
    @AutoClose
    private static final TestingModelServer STAND_IN = new TestingModelServer();

    private static final String PASSWORD = "a-long-password";
    private static final String MARKUP = "<img src=x onerror=window.ran=1><script>window.ran=1</script>";

    @AutoClose
    private static TestingServer server;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Browser.require();
        server = ModelledServer.of(
                        folder,
                        STAND_IN,
                        "SLUICE_AUTH_PUBLIC_KB",
                        "help",
                        "SLUICE_AUTH_USERS",
                        "analyst:" + PASSWORD,
                        "SLUICE_LIMITS_BATCH_ITEMS",
                        "2",
                        "SLUICE_RATE_USER_BATCHES",
                        "12")
                .start();
    }

    @Test
    void markupAndScriptShowAsTextEverywhere() throws Exception {
        STAND_IN.on(
                TestingModelServer.Route.CHAT,
                _ -> Act.say(
                        "**Ada Quill** did [1]. ",
                        "![logo](https://pictures.invalid/a.png) See [here](javascript:window.ran=1).\n\n",
                        MARKUP));
        String link = server.api
                .post("/admin/sign-in-links", Map.of())
                .json()
                .path("path")
                .asString();

        Browser.run("markup", server.api.fresh(), link, MARKUP);
    }

    @Test
    void aVisitorAsksAndGivesFeedback() throws Exception {
        Api help = new Api(server.port, server.api.key(), "default", "help");
        help.finish(help.text("ferry.txt", "The Turku ferry does leave at noon, and docks in the old port."));
        STAND_IN.on(TestingModelServer.Route.CHAT, _ -> Act.say("At ", "noon [1]."));

        Browser.run("visitor", help);

        assertThat(help.get("/internal/feedback").text()).contains("\"up\"", "\"down\"", "It names no pier.");
        assertThat(STAND_IN.calls(TestingModelServer.Route.CHAT).getLast().prompt())
                .as("the session's history")
                .contains("When does the Turku ferry leave?");
    }

    @Test
    void aFolderIsSentInBatchesAndWaitsOutTheRate(@TempDir Path files) throws Exception {
        Path notes = Files.createDirectories(files.resolve("notes/2024")).getParent();
        for (int n = 0; n < 26; n++) {
            Files.writeString(notes.resolve("2024/" + n + ".txt"), Samples.prose(n, 1));
        }
        Files.writeString(notes.resolve(".env"), "TOKEN=secret");
        Api api = server.api.fresh();

        Browser.run("folder", api, notes.toString(), PASSWORD);

        assertThat(api.paths()).hasSize(26).allMatch(path -> path.startsWith("notes/2024/"));
    }
}
