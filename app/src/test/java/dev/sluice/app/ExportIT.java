package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Problem;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Mentions;
import dev.sluice.models.testing.TestingModelServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedServer.class)
class ExportIT {
    private static final List<String> QUESTIONS =
            List.of("Who founded Zorbix?", "Where does the ferry sail?", "What is the bonus?");

    private static final byte[] TWINS = twins();

    private Api api;
    private Cli cli;

    @BeforeEach
    void open(Api shared, @TempDir Path folder) {
        api = shared;
        cli = new Cli(api, folder);
    }

    @Test
    void anImportIsTheSameKnowledgeBaseAndGoesOnAsTheOriginalWould(@TempDir Path elsewhere) throws Exception {
        fill();
        int edits = cli.json("export", "kb.gz").path("edits").asInt();
        assertThat(edits).isGreaterThan(1);
        assertThat(cli.failure("export", "kb.gz")).contains("exists");

        try (TestingModelServer standIn = new TestingModelServer();
                TestingServer empty = new TestingServer(
                                elsewhere,
                                "SLUICE_GRAPH_EXTRACTOR",
                                "llm",
                                "SLUICE_LLM_MODEL",
                                "any",
                                "SLUICE_LLM_KEY",
                                TestingModelServer.KEY,
                                "SLUICE_LLM_URL",
                                standIn.settings().get("llm.url"))
                        .start()) {
            new Cli(empty.api, cli.folder()).json("import", "kb.gz");
            assertSame(empty.api);
            assertThat(standIn.calls(TestingModelServer.Route.CHAT)).isEmpty();
        }

        Api copy = new Api(api.port(), api.key(), api.inNewTenant().tenant(), "not-there-yet");
        Cli there = new Cli(copy, cli.folder());
        there.json("import", "kb.gz");
        assertThat(there.json("import", "kb.gz").path("skipped")).isEmpty();
        assertThat(there.json("export", "kb.gz", "--force").path("edits").asInt())
                .isEqualTo(edits);
        assertSame(copy);
        QUESTIONS.forEach(question -> assertThat(copy.ask(question).path("response"))
                .isEqualTo(api.ask(question).path("response")));
        assertThat(copy.withKey("read").paths()).contains("story.txt").doesNotContain("pay.txt");
        assertThat(there.json("ingest", "in", "--dry-run").path("would_upload").findValuesAsString("file_path"))
                .containsExactly("bad.pdf");

        cli.write("in/set.zip", Samples.zip("2024/ferry.txt", "The ferry of Bo Lind sails to Riga."));
        for (Cli each : List.of(cli, there)) {
            each.run("ingest", "in");
            each.api().finish(each.api().file("twins.zip", TWINS));
            each.api()
                    .delete("/documents/"
                            + each.api().document("story.txt").path("id").asString());
        }
        assertThat(copy.paths())
                .isEqualTo(api.paths())
                .contains("set.zip/2024/ferry.txt")
                .doesNotContain("set.zip/old.txt");
        assertThat(there.json("import", "kb.gz").path("skipped").findValuesAsString("file_path"))
                .containsExactlyInAnyOrder("set.zip/2024/ferry.txt", "set.zip/old.txt");
        assertThat(copy.chunks(copy.document("set.zip/2024/ferry.txt")).toString())
                .contains("Riga");
    }

    @Test
    void aFileThatIsCutOffDamagedNewerOrForeignImportsNothing() throws Exception {
        ExportLine.Document document = document("a.txt", 1);
        byte[] whole = Samples.export(document, passage(0, "Whole.", 6));
        byte[] flipped = whole.clone();
        flipped[whole.length - 6] ^= 1;
        String lines = new String(new GZIPInputStream(new ByteArrayInputStream(whole)).readAllBytes(), UTF_8);
        IdentityHashMap<byte[], String> files = new IdentityHashMap<>();
        files.put(Arrays.copyOf(whole, whole.length - 4), "cut off");
        files.put(gzip(lines.substring(0, lines.indexOf("{\"type\":\"End\""))), "cut off");
        files.put(flipped, "checksum");
        files.put(gzip(lines.replace("\"sluice_export\":1", "\"sluice_export\":2")), "newer Sluice");
        files.put(gzip(lines.replace("\"groups\":[]", "\"groups\":null")), "damaged: line 2");
        files.put(gzip(lines.replace("1970-01-01", "+999999999-01-01")), "impossible date");
        files.put(gzip(lines + lines), "more follows");
        files.put(Samples.zip("a.txt", "text"), "not the beginning of an export");
        files.put(Samples.export(document, passage(0, "Short.", 99)), "beyond its text");
        files.put(Samples.export(document, passage(1, "Later.", 6)), "not the next chunk");
        files.put(Samples.export(document, passage(0, "First.", 6), document("b.txt", 1)), "not the chunk");

        files.forEach((bytes, cause) -> {
            Api.Reply reply = send(api, bytes);
            assertThat(reply.code()).as(cause).isEqualTo("400 INVALID_REQUEST");
            assertThat(reply.text()).contains(cause);
        });
        cli.write("cut.gz", Arrays.copyOf(whole, whole.length / 2));
        assertThat(cli.failure("import", "cut.gz")).startsWith("sluice: ").hasLineCount(1);

        api.finish(api.text("later.txt", "It follows all the others in the log."));
        assertThat(api.paths()).containsExactly("later.txt");
        assertThat(api.finish(send(api, whole)).path("documents_processed").asInt())
                .isOne();
    }

    @Test
    void anImportObeysTheQuotaButNotTheLimitOnUploads() throws Exception {
        Api tenant = api.inNewTenant();
        tenant.send(tenant.request("/admin/tenants/" + tenant.tenant())
                .PUT(HttpRequest.BodyPublishers.ofString("{\"quota_documents\":1}")));
        assertThat(send(tenant, Samples.export(document("a.txt", 0), document("b.txt", 0)))
                        .code())
                .isEqualTo("403 QUOTA_EXCEEDED");

        ExportLine[] failed = IntStream.range(0, 600)
                .mapToObj(n -> new Label(n + ".pdf", null, Map.of("filler", Ids.random(7_000)), List.of()))
                .map(label -> new ExportLine.Document(
                        Instant.EPOCH,
                        Instant.EPOCH,
                        null,
                        new ExportLine.Version(label, 1, "ab"),
                        new Problem(ErrorCode.CORRUPT, "Damaged."),
                        null,
                        false))
                .toArray(ExportLine[]::new);
        byte[] large = Samples.export(failed);
        assertThat(large.length).isGreaterThan(SharedServer.UPLOAD_SIZE);
        api.finish(send(api, large));
        await().until(() ->
                api.get("/documents/overview").json().at("/stages/failed").asInt() == failed.length);
        assertThat(tenant.paths()).isEmpty();
    }

    @Test
    void anExportThatFailsLeavesNoFile() throws Exception {
        assertThat(new Cli(api.withKey("write"), cli.folder()).failure("export", "kb.gz"))
                .contains("FORBIDDEN");
        try (Stream<Path> files = Files.list(cli.folder())) {
            assertThat(files.map(file -> file.getFileName().toString())).containsExactlyInAnyOrder(".out", ".err");
        }
    }

    private void fill() throws Exception {
        cli.write(
                "in/set.zip",
                Samples.zip("2024/ferry.txt", "The ferry of Bo Lind sails to Turku.", "old.txt", Samples.prose(1, 60)));
        cli.write("in/pages.pdf", Samples.pdf("The mill stands in Bergen.", "Its wheel turns at dawn."));
        cli.write("in/bad.pdf", Samples.corruptPdf());
        cli.failure("ingest", "in");
        api.finish(api.text("story.txt", "Ada Quill founded Zorbix in Oslo."));
        api.finish(api.file("twins.zip", TWINS));
        api.finish(api.file(
                "pay.txt",
                Samples.utf8("The bonus is nine crowns."),
                "allowed_groups",
                "board",
                "metadata",
                "{\"year\":2024}"));
        api.finish(api.file("plan.pdf", Samples.pdf("The plan holds."), "external_id", "plan"));
        api.finish(api.file("plan.pdf", Samples.corruptPdf(), "external_id", "plan"));
        assertThat(api.post(
                                "/graph/entity/edit",
                                Map.of(
                                        "entity_name",
                                        "Oslo",
                                        "updated_data",
                                        Map.of("entity_name", "Christiania"),
                                        "allow_rename",
                                        true))
                        .status())
                .isEqualTo(200);
        assertThat(api.delete("/graph/entity/Turku").status()).isEqualTo(200);
    }

    /// Two entries of one name. A zip's writer refuses that, so the second is renamed in the bytes.
    private static byte[] twins() {
        String zip = new String(
                Samples.zip("twin-a.txt", "The first twin.", "twin-b.txt", "The second twin, longer."),
                StandardCharsets.ISO_8859_1);
        return zip.replace("twin-b.txt", "twin-a.txt").getBytes(StandardCharsets.ISO_8859_1);
    }

    private void assertSame(Api copy) {
        // An import's track does not wait for a stale document, which counts as failed.
        await().untilAsserted(() -> assertThat(shown(copy)).containsExactlyInAnyOrderElementsOf(shown(api)));
    }

    private static List<String> shown(Api api) {
        List<String> shown = new ArrayList<>();
        api.documents().forEach(document -> shown.add(document + "" + api.chunks(document)));
        shown.add(api.get("/graphs?label=*").text());
        QUESTIONS.forEach(question -> shown.add(api.post("/query/data", Map.of("query", question, "mode", "naive"))
                .json()
                .at("/data/chunks/0/content")
                .toString()));
        return shown.stream()
                .map(text -> text.replaceAll("doc-[0-9a-f]+|track_[0-9]\\w+", ""))
                .toList();
    }

    private static ExportLine.Document document(String path, int chunks) {
        ExportLine.Version version =
                new ExportLine.Version(new Label(path, null, Map.of(), List.of()), 6, Ids.hash(path));
        return new ExportLine.Document(
                Instant.EPOCH,
                Instant.EPOCH,
                null,
                version,
                null,
                new ExportLine.Text(version, "text/plain", chunks, 6, List.of()),
                false);
    }

    private static ExportLine.Passage passage(int ordinal, String text, int quoted) {
        Mentions.Entity entity = new Mentions.Entity("Oslo", "location", Mentions.Description.quoting(0, quoted));
        return new ExportLine.Passage(
                new Chunk(ordinal, text, "A", null, null, null, new Mentions(List.of(entity), List.of())));
    }

    private static Api.Reply send(Api api, byte[] file) {
        return api.send(api.request("/admin/import").POST(HttpRequest.BodyPublishers.ofByteArray(file)));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(Samples.utf8(text));
        }
        return bytes.toByteArray();
    }
}
