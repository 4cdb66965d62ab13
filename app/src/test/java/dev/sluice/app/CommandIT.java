package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.TestingServer.Run;
import dev.sluice.core.testing.FreePorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/// The commands, run from the unpacked release archive.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CommandIT {
    private TestingServer server;
    private Path elsewhere;

    @BeforeAll
    void start(@TempDir Path folder, @TempDir Path other) throws Exception {
        elsewhere = other;
        server = new TestingServer(folder);
        Path archive =
                TestingServer.RELEASE.resolveSibling("sluice-" + System.getProperty("sluice.version") + ".tar.gz");
        assertThat(server.run(new ProcessBuilder(
                                "tar", "-xzf", archive.toString(), "-C", other.toString(), "--strip-components=1"))
                        .exit())
                .isZero();
        server.command = other.resolve("bin/sluice");

        Files.createDirectories(folder.resolve("notes/.private"));
        Files.writeString(
                folder.resolve("notes/über gates.md"), "# Gates\n\nThe north gate opens at four metres.\u001b[2J");
        Files.writeString(folder.resolve("notes/.private/diary.txt"), "Not for the index.");
        Files.writeString(folder.resolve(".env"), "TOKEN=secret");
        Files.writeString(folder.resolve("sluice.properties"), "limits.batch-items = 50\n");
        Files.createSymbolicLink(folder.resolve("outside.txt"), other.resolve("NOTICE"));
        server.start(".").awaitOutput(" processed, ");
    }

    @AfterAll
    void stop() {
        assertThat(server.stop()).isZero();
        server.close();
    }

    @Test
    void upIngestsItsFolderButNotItsOwnDataOrHiddenFiles() throws IOException {
        assertThat(server.api.paths()).containsExactly("notes/über gates.md");
        assertThat(server.awaitOutput("1 processed, 0 failed"))
                .contains("Web UI: http://127.0.0.1:" + server.port + "/webui\n")
                .contains("sluice-data", "sluice.properties", ".env", "notes/.private", "outside.txt");
    }

    @Test
    void askFindsTheServerFromAnyFolderAndPrintsTheAnswerWithItsSource() throws Exception {
        ProcessBuilder ask =
                server.builder("ask", "When does the north gate open?").directory(elsewhere.toFile());
        ask.environment().remove("SLUICE_PORT");
        Run run = server.run(ask);

        assertThat(run.exit()).isZero();
        assertThat(run.out()).contains("four metres", "[1] notes/über gates.md").doesNotContain("\u001b");
    }

    @Test
    void keyPrintsTheKeyThatOnlyItsOwnerCanRead() throws Exception {
        assertThat(server.run("key").out()).isEqualTo(server.api.key() + "\n");
        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(server.data().resolve("api-key"))))
                .isEqualTo("rw-------");
    }

    @Test
    void ingestListsFailuresAndReplacesWhatChanged(@TempDir Path files) throws Exception {
        Api api = server.api.fresh();
        for (int n = 0; n < 60; n++) {
            Files.writeString(files.resolve(n + ".txt"), "Note number " + n + ".");
        }
        Files.writeString(files.resolve("a \"quoted\" 100%.txt"), "An odd name.");
        Files.writeString(files.resolve("debug.log"), "Left out.");
        Files.write(files.resolve("bad.pdf"), Samples.corruptPdf());
        String[] ingest = {"ingest", "--kb", api.kb(), "--exclude", "*.log", files.toString()};

        Run first = server.run(ingest);
        assertThat(first.exit()).isOne();
        assertThat(first.out()).contains("bad.pdf  CORRUPT", "61 processed, 1 failed, 1 skipped");
        assertThat(server.run("retry", "--kb", api.kb()).out()).contains("0 processed, 1 failed");

        Files.write(files.resolve("bad.pdf"), Samples.pdf("Mended at last."));
        assertThat(server.run(ingest).exit()).isZero();
        assertThat(api.paths()).hasSize(62).contains("a \"quoted\" 100%.txt");
        assertThat(api.search("mended")).startsWith("bad.pdf");
    }

    @Test
    void tenantsKnowledgeBasesKeysAndUsersAreManaged() throws Exception {
        assertThat(server.run("kb", "create-tenant", "acme", "--bytes", "1GiB").exit())
                .isZero();
        assertThat(server.run("kb", "create", "manuals", "--tenant", "acme").exit())
                .isZero();
        String key = server.run("key", "create", "importer", "--tenant", "acme", "--role", "admin")
                .out()
                .strip();
        Path password = Files.writeString(elsewhere.resolve("password"), "a long passphrase\n");
        assertThat(server.run(server.builder("user", "create", "analyst", "--key", key)
                                .redirectInput(password.toFile()))
                        .exit())
                .isZero();

        assertThat(server.run("kb", "list", "--key", key).out()).contains("default", "manuals");
        assertThat(server.run("user", "list", "--tenant", "acme").out()).contains("analyst  read");
        assertThat(server.run("key", "revoke", key.split("-")[1], "--tenant", "acme")
                        .exit())
                .isZero();
        assertOneLine(server.run("kb", "list", "--key", key), "UNAUTHORIZED");
    }

    @Test
    void aLockedFolderATakenPortOrABadSettingGivesOneLine() throws Exception {
        assertOneLine(up("SLUICE_PORT", Integer.toString(FreePorts.next())), "Another Sluice is using");
        assertOneLine(
                up("SLUICE_DATA_DIR", elsewhere.resolve("data").toString()),
                "Cannot listen on 127.0.0.1:" + server.port);
        assertOneLine(up("SLUICE_LIMITS_ENTRY_SIZE", "0"), "limits.entry-size=0: it must be more than zero");
        assertOneLine(server.run("up", "missing"), "missing does not exist");
        assertThat(server.run("key").exit()).isZero();
    }

    @Test
    void aClientThatFailsSaysWhyInOneLine() throws Exception {
        assertOneLine(server.run("ask", "--key", "wrong", "anything at all"), "UNAUTHORIZED");
        String nobody = "http://127.0.0.1:" + FreePorts.next();
        assertOneLine(server.run("ask", "--url", nobody, "anything at all"), "Give the key");
        assertOneLine(server.run("ask", "--url", nobody, "--key", "k", "anything at all"), "No server answers");
    }

    private Run up(String variable, String value) throws Exception {
        ProcessBuilder builder = server.builder("up");
        builder.environment().put(variable, value);
        return server.run(builder);
    }

    private static void assertOneLine(Run run, String text) {
        assertThat(run.exit()).isOne();
        assertThat((run.out() + run.err()).lines())
                .singleElement()
                .asString()
                .startsWith("sluice: ")
                .contains(text);
    }
}
