package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/// `sluice ingest` as a folder sync, and the commands that show and delete what it brought.
@ExtendWith(SharedServer.class)
class SyncIT {
    private Api api;
    private Cli cli;

    @BeforeEach
    void open(Api shared, @TempDir Path folder) {
        api = shared;
        cli = new Cli(api, folder);
    }

    @Test
    void aSecondRunSendsOnlyWhatChangedFailedOrWasDeleted() throws Exception {
        cli.write("in/same.txt", "The weir holds.");
        Path edited = cli.write("in/edited.txt", "The gate is shut.");
        cli.write("in/back\\slash e\u0301.txt", "An odd name.");
        cli.write("in/empty.txt", "");
        cli.write("in/backup.sluice.gz", Samples.export());
        cli.write("in/whole.zip", Samples.zip("a.txt", "One.", ".hidden", "x", "void.txt", ""));
        cli.write("in/litter.zip", Samples.zip(".DS_Store", "x"));
        cli.write("in/pair.zip", Samples.zip("b.txt", "Two.", "c.txt", "Three."));
        Files.createSymbolicLink(cli.folder().resolve("in/alias.txt"), Path.of("same.txt"));
        Files.createSymbolicLink(cli.folder().resolve("in/leak.txt"), cli.write("in/.env", "TOKEN=secret"));
        assertThat(cli.json("ingest", "in").path("files_uploaded").asInt()).isEqualTo(7);
        assertThat(api.paths()).contains("alias.txt").doesNotContain("leak.txt");

        JsonNode second = cli.json("ingest", "in");
        assertThat(second.path("track_ids")).isEmpty();
        assertThat(second.path("files_unchanged").asInt()).isEqualTo(7);

        FileTime before = Files.getLastModifiedTime(edited);
        Files.setLastModifiedTime(cli.write("in/edited.txt", "The gate is open."), before);
        assertThat(cli.run("delete", "pair.zip/b.txt").out()).isEqualTo("Deleted pair.zip/b.txt\n");
        cli.write("in/bad.zip", Samples.zip("good.txt", "Four.", "bad.pdf", Samples.corruptPdf()));
        assertThat(cli.run("ingest", "in").out()).contains("bad.zip/bad.pdf  CORRUPT", "5 unchanged");
        assertThat(api.paths()).contains("pair.zip/b.txt");
        assertThat(api.contents().get("edited.txt")).contains("is open");
        assertThat(cli.run("ingest", "in", "--dry-run").out()).contains("upload   bad.zip  (failed)", "1 to upload");

        assertThat(cli.run("status").out()).contains("1 failed with CORRUPT", "bad.zip/bad.pdf");
        assertThat(cli.json("docs", "--status", "failed").findValuesAsString("file_path"))
                .containsExactly("bad.zip/bad.pdf");
        String updated = api.document("same.txt").path("updated_at").asString();
        assertThat(cli.json("ingest", "in/same.txt", "--reparse")
                        .path("files_uploaded")
                        .asInt())
                .isOne();
        assertThat(api.document("same.txt").path("updated_at").asString()).isNotEqualTo(updated);
        assertThat(cli.failure("delete", "pair.zip", "nothing.txt")).contains("nothing.txt: No document");
        assertThat(api.paths()).noneMatch(path -> path.startsWith("pair.zip"));
    }

    @Test
    void pruningDeletesWhatIsGoneFromItsOwnSourceAndKeepsWhatIsExcluded() throws Exception {
        for (String name : List.of("a.txt", "b.txt", "logs/c.txt", "gone.txt")) {
            cli.write("in/" + name, "About " + name);
        }
        Path archive = cli.write("in/gone.zip", Samples.zip("d.txt", "In the archive."));
        cli.json("ingest", "in", "--source", "wiki");
        api.finish(api.file("other.txt", Samples.utf8("Another source."), "external_id", "wiki:old:other.txt"));
        api.finish(api.text("gone.txt", "No source."));
        Files.delete(archive);
        Files.delete(cli.folder().resolve("in/gone.txt"));
        Files.move(cli.folder().resolve("in"), cli.folder().resolve("moved"));

        JsonNode plan = cli.json("ingest", "moved", "--source", "wiki", "--prune", "--dry-run");
        assertThat(plan.path("would_delete").toString()).isEqualTo("[\"gone.txt\",\"gone.zip\"]");
        assertThat(api.paths()).hasSize(7);

        cli.json("ingest", "moved", "--source", "wiki", "--prune", "--exclude", "logs/");
        assertThat(api.paths()).containsExactly("a.txt", "b.txt", "gone.txt", "logs/c.txt", "other.txt");
        assertThat(api.contents().get("gone.txt")).contains("No source.");
    }

    @Test
    void pruningAMissingUnlistableOrEmptyFolderDeletesNothing() throws Exception {
        List<Path> files =
                List.of(cli.write("in/a.txt", "One."), cli.write("in/b.txt", "Two."), cli.write("in/c.txt", "Three."));
        cli.json("ingest", "in");
        Files.delete(files.getFirst());
        assertThat(cli.failure("ingest", "in/b.txt", "--prune")).contains("needs a folder");

        // Permissions do not stop root, but a path that is too long does.
        String deep = ("d".repeat(200) + "/").repeat(12);
        Path lower = cli.folder().resolve("lower");
        Files.createDirectories(lower.resolve(deep));
        Path sunk = Files.move(
                lower,
                Files.createDirectories(cli.folder().resolve("in/" + deep)).resolve("lower"));
        assertThat(cli.failure("ingest", "in", "--prune", "--force")).contains("not everything could be listed");
        Files.move(sunk, lower);

        Files.move(cli.folder().resolve("in"), cli.folder().resolve("away"));
        assertThat(cli.failure("ingest", "in", "--prune", "--force")).contains("does not exist");
        Files.createDirectory(cli.folder().resolve("in"));
        assertThat(cli.failure("ingest", "in", "--prune")).contains("3 of the 3 files", "--force");
        assertThat(api.paths()).hasSize(3);

        cli.json("ingest", "in", "--prune", "--force");
        assertThat(api.paths()).isEmpty();
    }

    @Test
    void helpHasExamplesAndBashCompletesOptions() throws Exception {
        TestingServer shell = new TestingServer(cli.folder());
        cli.write("completion.sh", shell.run("completion").out());
        String complete =
                "source completion.sh; COMP_LINE='sluice ingest --pr'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; "
                        + "_complete_sluice; echo $COMPREPLY";

        assertThat(shell.run(new ProcessBuilder("bash", "-c", complete)
                                .directory(cli.folder().toFile()))
                        .out())
                .isEqualTo("--prune\n");
        assertThat(shell.run("export", "--help").out()).contains("--force", "--tenant", "Examples:");
    }

    @Test
    void escapesInNamesDocumentsAndAnswersDoNothing() throws Exception {
        String escapes = "\u001b[2J\u009b1m\u001b]0;title\u0007\u202e\u200f\r";
        cli.write(
                "in/gate" + escapes + ".txt",
                "Ada" + escapes + " Quill opens the north gate at four metres." + escapes);
        cli.write("in/.skipped" + escapes, "x");
        cli.write("in/bad.zip", Samples.zip("bad" + escapes + ".pdf", Samples.corruptPdf()));
        Map<List<String>, String> commands = new LinkedHashMap<>();
        commands.put(List.of("ingest", "in"), ".skipped");
        commands.put(List.of("ingest", "in", "--dry-run", "--json"), ".skipped\\u001B[2J\\u009b");
        commands.put(List.of("ask", "When does the north gate open?"), "four metres");
        commands.put(List.of("ask", "When does the north gate open?", "--json"), "\\u202e");
        commands.put(List.of("docs"), "gate");
        commands.put(List.of("docs", "--json"), "\\u202e");
        commands.put(List.of("status"), "bad.zip/bad");
        commands.put(List.of("ingest", "in", "--" + escapes), "Unknown option");

        for (Map.Entry<List<String>, String> command : commands.entrySet()) {
            TestingServer.Run run = cli.run(command.getKey().toArray(String[]::new));
            assertThat(run.out() + run.err())
                    .contains(command.getValue())
                    .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]");
        }
    }
}
