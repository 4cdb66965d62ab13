package dev.sluice.app;

import static dev.sluice.app.Samples.pdf;
import static dev.sluice.app.Samples.utf8;
import static dev.sluice.app.Samples.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class PipelineIT {
    private static final String GATES = "The north gate opens when the basin holds more than four metres of water.";
    private static final String PUMPS = "The diesel pump is serviced every nine weeks by the harbour office.";

    @Test
    void anArchiveIsUploadedAndAnswersWithTheFileAndPage(Api api) {
        JsonNode track = api.finish(api.file(
                "papers.zip",
                zip(
                        "2024/manual.pdf",
                        pdf("This page only welcomes the reader.", PUMPS),
                        "notes/gates.html",
                        "<html><title>Gates</title><script>hidden()</script><p>" + GATES,
                        "broken.pdf",
                        Samples.corruptPdf(),
                        "__MACOSX/._manual.pdf",
                        "litter")));

        assertThat(track.path("status").asString()).isEqualTo("processed");
        assertThat(track.path("documents_processed").asInt()).isEqualTo(2);
        assertThat(track.path("errors").findValuesAsString("file_path")).containsExactly("papers.zip/broken.pdf");
        assertThat(track.path("errors").findValuesAsString("error_code")).containsExactly("CORRUPT");
        assertThat(track.path("skipped").findValuesAsString("file_path"))
                .containsExactly("papers.zip/__MACOSX/._manual.pdf");
        assertThat(api.document("papers.zip/broken.pdf").path("status").asString())
                .isEqualTo("failed");

        JsonNode answer = api.ask("How often is the diesel pump serviced?");
        assertThat(answer.path("response").asString()).contains("every nine weeks", "[1]");
        JsonNode source = answer.path("references").path(0);
        assertThat(source.path("file_path").asString()).isEqualTo("papers.zip/2024/manual.pdf");
        assertThat(source.path("pages").toString()).isEqualTo("[2]");
    }

    @Test
    void aQuestionWithNoWordInCommonIsAnsweredByMeaning(Api api) {
        api.finish(api.post(
                "/documents/texts",
                Map.of(
                        "texts", List.of(GATES, "Physicians recommend vaccinating infants against measles."),
                        "file_sources", List.of("gates.txt", "health.txt"))));

        assertThat(api.search("Do doctors advise immunisation for babies?")).startsWith("health.txt");
    }

    @Test
    void aStreamGivesTheReferencesAndThenTheAnswer(Api api) {
        api.finish(api.text("gates.txt", GATES));
        List<JsonNode> lines = api.post("/query/stream", Map.of("query", "When does the north gate open?"))
                .text()
                .lines()
                .map(Json.MAPPER::readTree)
                .toList();

        assertThat(lines.getFirst().path("references").findValuesAsString("file_path"))
                .containsExactly("gates.txt");
        assertThat(lines.stream()
                        .map(line -> line.path("response").asString(""))
                        .collect(Collectors.joining()))
                .contains("four metres");
    }

    @Test
    void anArchiveOverABudgetFailsWithItsCodeAndContributesNothing(Api api) {
        Object[] many = IntStream.rangeClosed(0, 300)
                .boxed()
                .flatMap(n -> Stream.of(n + ".txt", GATES))
                .toArray();
        String big = "x ".repeat(3 << 20);
        Map.of(
                        "TOO_MANY_ENTRIES", zip(many),
                        "ENTRY_TOO_LARGE", zip("a.txt", GATES, "b.txt", big + big),
                        "UNPACKED_TOO_LARGE", zip("a.txt", GATES, "b.txt", big, "c.txt", big))
                .forEach((code, archive) -> {
                    JsonNode track = api.finish(api.file(code + ".zip", archive));
                    assertThat(track.path("status").asString()).isEqualTo("failed");
                    assertThat(track.path("errors").findValuesAsString("error_code"))
                            .containsExactly(code);
                });

        await().untilAsserted(() -> assertThat(api.documents()).isEmpty());
        assertThat(api.search("north gate")).isEmpty();
    }

    @Test
    void aDeletedDocumentIsGoneAtOnceAndCanBeUploadedAgain(Api api) {
        api.finish(api.text("pumps.txt", PUMPS));
        Api.Reply upload = api.text("gates.txt", GATES);
        api.finish(upload);
        String path = "/documents/" + upload.json().path("doc_id").asString();

        assertThat(api.delete(path).json().at("/details/chunks_deleted").asInt())
                .isEqualTo(1);
        assertThat(api.search("north gate basin")).doesNotContain("gates.txt");
        assertThat(api.get(path).code()).isEqualTo("404 DOCUMENT_NOT_FOUND");
        assertThat(api.delete(path).code()).isEqualTo("404 DOCUMENT_NOT_FOUND");

        api.finish(api.text("gates.txt", GATES));
        assertThat(api.search("north gate basin")).startsWith("gates.txt");
    }

    @Test
    void whatIsDeletedInFlightNeverAppears(Api api) {
        Api.Reply text = api.text("gates.txt", GATES + Samples.prose(1, 2_000));
        assertThat(api.delete("/documents/" + text.json().path("doc_id").asString())
                        .status())
                .isEqualTo(200);
        Object[] entries = IntStream.range(0, 290)
                .boxed()
                .flatMap(n -> Stream.of(n + ".txt", Samples.prose(n, 40)))
                .toArray();
        Api.Reply archive = api.file("many.zip", zip(entries));
        api.awaitTrack(archive.track(), track -> track.path("documents_total").asInt() > 1);
        assertThat(api.delete("/uploads/" + archive.track()).status()).isEqualTo(200);
        assertThat(api.documents()).isEmpty();

        api.finish(text);
        api.finish(archive);
        api.finish(api.text("pumps.txt", PUMPS));
        assertThat(api.paths()).containsExactly("pumps.txt");
        assertThat(api.search("gate water pump")).containsOnly("pumps.txt");
    }

    @Test
    void anExternalIdReplacesAndAFailedReplacementLeavesTheOldOneStale(Api api) {
        api.finish(api.file("v1.txt", utf8(GATES), "external_id", "rules"));
        api.finish(api.file("v2.txt", utf8(PUMPS), "external_id", "rules", "metadata", "{\"year\": 2024}"));
        assertThat(api.paths()).containsExactly("v2.txt");
        assertThat(api.document("v2.txt").path("metadata").toString()).isEqualTo("{\"year\":2024}");

        JsonNode track = api.finish(api.file("v3.pdf", Samples.corruptPdf(), "external_id", "rules"));
        assertThat(track.path("status").asString()).isEqualTo("failed");
        await().until(() -> api.document("v2.txt").path("stale").asBoolean());
        assertThat(api.ask("Who services the diesel pump?")
                        .at("/references/0/stale")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void aRepeatAfterACancelledReplacementIsProcessed(Api api) {
        api.finish(api.file("a.txt", utf8(GATES), "external_id", "a"));
        Api.Reply replacement = api.file("a.txt", Samples.corruptPdf(), "external_id", "a");
        api.finish(replacement);
        api.delete("/uploads/" + replacement.track());

        assertThat(api.finish(api.file("a.txt", utf8(GATES), "external_id", "a"))
                        .path("documents_processed")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void twoCopiesAreTwoDocumentsAndAreQuotedOnce(Api api) {
        api.finish(api.form("/documents/files", Api.form(Map.of("één.txt", utf8(GATES), "два.txt", utf8(GATES)))));

        assertThat(api.paths()).containsExactly("één.txt", "два.txt");
        assertThat(api.ask("When does the north gate open?").path("response").asString())
                .containsOnlyOnce("four metres");
    }

    @Test
    void knowledgeBasesDoNotSeeEachOther(Api api, Api other) {
        Api.Reply upload = api.text("gates.txt", GATES);
        api.finish(upload);
        String document = "/documents/" + upload.json().path("doc_id").asString();

        assertThat(other.search("north gate")).isEmpty();
        assertThat(other.get(document).status()).isEqualTo(404);
        assertThat(other.delete(document).status()).isEqualTo(404);
        assertThat(other.get("/documents/status/" + upload.track()).code()).isEqualTo("404 TRACK_NOT_FOUND");
        assertThat(api.paths()).containsExactly("gates.txt");
    }

    @Test
    void aTrackIsKnownFromTheMomentItsIdIsReturned(Api api) {
        String track = api.text("gates.txt", GATES).track();

        assertThat(api.get("/documents/status/" + track).status()).isEqualTo(200);
        assertThat(api.get("/documents/status/" + track.replace("track_2", "track_1"))
                        .status())
                .isEqualTo(404);
    }

    @Test
    void aScanIngestsTheInputFolderOnceHoweverOftenItRuns(Api api) {
        for (int run = 0; run < 2; run++) {
            JsonNode track = api.finish(api.post("/documents/scan", Map.of()));
            assertThat(track.path("skipped").findValuesAsString("file_path")).containsExactly(".env");
            assertThat(api.documents())
                    .extracting(document -> document.path("external_id").asString())
                    .containsExactly("inputs:2024/weir.txt");
        }
    }

    @Test
    void aRebuildKeepsEverythingAndAClearTouchesOnlyItsKnowledgeBase(Api api, Api other) {
        Stream.of(api, other).forEach(one -> one.finish(one.text("gates.txt", GATES)));
        Map<String, String> before = api.contents();
        assertThat(api.post("/documents/rebuild-index", Map.of()).status()).isEqualTo(200);
        // This waits its turn behind the rebuild.
        api.finish(api.text("pumps.txt", PUMPS));
        await().untilAsserted(() -> assertThat(api.contents()).containsAllEntriesOf(before));
        api.post("/graph/entity/create", Map.of("entity_name", "Bergen", "entity_data", Map.of()));

        assertThat(api.delete("/documents")
                        .json()
                        .at("/details/documents_deleted")
                        .asInt())
                .isEqualTo(2);
        assertThat(api.search("north gate")).isEmpty();
        await().until(() -> api.get("/graph/label/list").json().isEmpty());
        assertThat(other.search("north gate")).containsExactly("gates.txt");
    }

    @Test
    void aFileOfSeveralSegmentsArrivesWhole(Api api) {
        String page = "<html><!--" + Samples.prose(2, 50_000) + "--><p>" + GATES;
        api.finish(api.file("long.html", utf8(page)));

        assertThat(api.document("long.html").path("size").asInt())
                .isEqualTo(page.length())
                .isGreaterThan(2 << 20);
        assertThat(api.chunks(api.document("long.html")))
                .singleElement()
                .asString()
                .contains(GATES);
    }
}
