package dev.sluice.app;

import static dev.sluice.app.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Ids;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class EventsIT {

    @Test
    void aReadThatFollowsAnEventShowsWhatItTold(Api api) throws Exception {
        try (Listening listening = new Listening(api)) {
            String track =
                    api.text("weir.txt", "The weir was mended in spring.").track();
            String id = listening
                    .next("document.searchable weir.txt")
                    .path("subject")
                    .asString();
            assertThat(api.search("When was the weir mended?")).containsExactly("weir.txt");
            listening.next("upload.completed weir.txt");
            assertThat(api.get("/documents/status/" + track)
                            .json()
                            .path("status")
                            .asString())
                    .isEqualTo("processed");

            api.file("bad.pdf", Samples.corruptPdf());
            assertThat(listening
                            .next("document.failed bad.pdf")
                            .at("/data/error_code")
                            .asString())
                    .isEqualTo("CORRUPT");
            assertThat(api.document("bad.pdf").path("status").asString()).isEqualTo("failed");

            Thread.startVirtualThread(() -> api.delete("/documents/" + id));
            listening.next("document.deleted weir.txt");
            assertThat(api.paths()).containsExactly("bad.pdf");
        }
    }

    @Test
    void aListenerThatReconnectsMissesNothingAndHearsNothingTwice(Api api) throws Exception {
        try (Listening steady = new Listening(api)) {
            String id = steady.lastId;
            IntStream.range(0, 10).forEach(n -> api.text(n + ".txt", Samples.prose(n, 2)));
            List<JsonNode> pieced = new ArrayList<>();
            while (pieced.size() < 40) {
                try (Listening brief = new Listening(api, "", id)) {
                    int wanted = Math.min(7, 40 - pieced.size());
                    await().until(() -> brief.heard.size() >= wanted);
                    brief.heard.stream().limit(wanted).forEach(heard -> pieced.add(heard.event()));
                    id = brief.heard.get(wanted - 1).id();
                }
            }
            await().until(() -> steady.heard.size() >= 40);
            assertThat(steady.heard).extracting(Listening.Heard::event).containsExactlyInAnyOrderElementsOf(pieced);
        }
    }

    @Test
    void aListenerHearsOnlyItsTenantKnowledgeBasesAndGroups(Api shared) throws Exception {
        Api api = shared.inNewTenant();
        Api second = api.fresh();
        Api narrowed = api.as(api.post("/admin/keys", Map.of("role", "read", "kbs", List.of("default")))
                .json()
                .path("key")
                .asString());
        String start;
        try (Listening listening = new Listening(api)) {
            start = listening.lastId;
        }
        shared.finish(shared.text("foreign.txt", "Another tenant."));
        second.finish(second.text("second.txt", "Another knowledge base."));
        api.finish(api.file("staff.txt", utf8("For the staff."), "allowed_groups", "staff"));
        api.finish(api.text("open.txt", "For everyone."));

        assertThat(pathsHeard(api, start, api.withKey("admin"), "")).containsExactlyInAnyOrder("staff.txt", "open.txt");
        assertThat(pathsHeard(api, start, api.withKey("read", "staff"), "?all_kbs=true"))
                .containsExactlyInAnyOrder("second.txt", "staff.txt", "open.txt");
        assertThat(pathsHeard(api, start, narrowed, "?all_kbs=true")).containsExactly("open.txt");

        shared.delete("/admin/tenants/" + api.tenant());
        await().until(() ->
                shared.post("/admin/tenants", Map.of("id", api.tenant())).status() == 201);
        try (Listening successor = new Listening(api, "", "0")) {
            api.text("new.txt", "A new owner of the name.");
            successor.next("upload.completed new.txt");
            assertThat(successor.summaries()).allMatch(summary -> summary.endsWith("new.txt"));
        }
    }

    @Test
    void aStreamEndsWhenItsKeyIsRevoked(Api api) throws Exception {
        JsonNode key = api.post("/admin/keys", Map.of("role", "read")).json();
        try (Listening listening = new Listening(api.as(key.path("key").asString()))) {
            api.delete("/admin/keys/" + key.path("id").asString());
            api.text("late.txt", "Too late.");
            await().until(listening::hasEnded);
            assertThat(listening.heard).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"evt-1f, 422 VALIDATION_ERROR", "at-0, 410 EVENTS_EXPIRED", "at-0-0-999999999, 410 EVENTS_EXPIRED"})
    void anIdThatIsNotOfThisLogIsRefused(String id, String code, Api api) {
        assertThat(api.send(api.request("/events").header("Last-Event-ID", id)).code())
                .isEqualTo(code);
    }

    /// From that place on, up to the end of a new upload.
    private static Set<String> pathsHeard(Api writer, String start, Api api, String query) throws Exception {
        try (Listening listening = new Listening(api, query, start)) {
            String end = "end-" + Ids.random(4);
            writer.text(end, "The end.");
            listening.next("upload.completed " + end);
            return listening.heard.stream()
                    .map(heard -> heard.event().at("/data/file_path").asString())
                    .filter(path -> !path.startsWith("end-"))
                    .collect(Collectors.toSet());
        }
    }
}
