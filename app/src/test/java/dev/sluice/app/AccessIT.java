package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.app.Operations.Operation;
import dev.sluice.core.Json;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/// Every route, with every kind of caller.
@ExtendWith(SharedServer.class)
class AccessIT {
    private static final String SECRET = "xanthic";
    private static final String STORY = "Ada Quill founded Zorbix in Oslo with the " + SECRET + " formula.";
    private static final List<String> RANKS = List.of("anyone", "read", "write", "admin", "first key");

    /// Who may call what. A route that matches no line fails the test.
    private static final List<Map.Entry<String, String>> LEAST_RANK = List.of(
            Map.entry("GET /webui.*", "anyone"),
            Map.entry("GET /me", "read"),
            Map.entry("GET /admin/settings|POST /admin/sign-in-links", "first key"),
            Map.entry("GET /(|docs|docs/\\{part}|redoc|openapi.json|health|auth-status)|POST /login", "anyone"),
            Map.entry(
                    "\\w+ /admin/(tenants.*|kafka-config)|POST /documents/scan|GET /health/storage|GET /metrics|GET /internal/(caches|tokens)",
                    "first key"),
            Map.entry(
                    "\\w+ /admin/(kbs|keys|users|drop|export|import).*|DELETE /documents|POST /documents/rebuild-index|GET /internal/(audit|feedback|routes)",
                    "admin"),
            Map.entry(
                    "GET /(documents|events|graph|api|kbs).*|POST /(query.*|api/chat|api/generate|feedback|documents/paginated)",
                    "read"),
            Map.entry("\\w+ /(mcp|v1/.*|retrieval)", "read"),
            Map.entry(
                    "(POST|PUT|DELETE) /(graph/.*|uploads/.*)|DELETE /documents/.*|POST /documents/(texts?|files?|upload|reprocess_failed|clear_cache)",
                    "write"));

    @Test
    void eachRouteAdmitsItsRoleAndNoLesser(Api shared) {
        Api first = shared.inNewTenant();
        List<Api> callers =
                List.of(first.as(null), first.withKey("read"), first.withKey("write"), first.withKey("admin"), first);
        for (String name : Operations.served(first).keySet()) {
            int least = RANKS.indexOf(LEAST_RANK.stream()
                    .filter(line -> name.matches(line.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(name + " is not in the table"))
                    .getValue());
            String[] route = name.replaceAll("\\{\\w+}", "none").split(" ");
            Function<Api, Integer> call =
                    api -> api.send(api.request(route[1]).method(route[0], HttpRequest.BodyPublishers.noBody()))
                            .status();
            for (int rank = 0; rank < callers.size(); rank++) {
                int status = call.apply(callers.get(rank));
                if (rank < least) {
                    assertThat(status)
                            .as("%s as %s", name, RANKS.get(rank))
                            .isEqualTo(rank == 0 ? Operations.unauthorized(name) : 403);
                } else {
                    assertThat(status)
                            .as("%s as %s", name, RANKS.get(rank))
                            .isNotIn(401, 403)
                            .isLessThan(500);
                }
            }
            if (least > 0) {
                assertThat(call.apply(first.as("sluice-wrong"))).as(name).isEqualTo(Operations.unauthorized(name));
            }
        }
    }

    @Test
    void noRouteShowsOrChangesADocumentForACallerOutsideItsGroups(Api shared) {
        Api first = shared.inNewTenant();
        Api.Reply upload = first.post(
                "/documents/text",
                Map.of("text", STORY, "file_source", SECRET + ".txt", "allowed_groups", List.of("board")));
        first.finish(upload);
        Api member = first.withKey("read", "board");
        assertThat(member.ask("Who founded Zorbix?").toString()).contains(SECRET);
        assertThat(member.get("/documents/status/" + upload.track()).status()).isEqualTo(200);

        Api outsider = first.withKey("write", "sales");
        assertThat(outsider.post("/graph/entity/create", Map.of("entity_name", "Ada Quill", "entity_data", Map.of()))
                        .code())
                .isEqualTo("403 FORBIDDEN");
        tryEverything(outsider, upload, first);
        await().until(() -> outsider.get("/graph/entity/exists?name=Oslo")
                .json()
                .path("exists")
                .asBoolean());
        assertThat(outsider.delete("/graph/entity/Oslo").code()).isEqualTo("403 FORBIDDEN");
    }

    @Test
    void noRouteShowsOrChangesAnotherTenantsDocument(Api shared) {
        Api owner = shared.inNewTenant().withKey("admin");
        Api.Reply upload =
                owner.post("/documents/text", Map.of("text", STORY, "file_source", "s.txt", "external_id", "s"));
        owner.finish(upload);
        owner.ask("Who founded Zorbix?");
        Api other = shared.inNewTenant().withKey("admin");
        other.finish(other.post(
                "/documents/text",
                Map.of("text", "Bo Lind founded Zorbix.", "file_source", "s.txt", "external_id", "s")));
        assertThat(other.ask("Who founded Zorbix?").path("response").asString()).contains("Bo Lind");

        tryEverything(other, upload, owner);
        Api intruder = new Api(other.port(), other.key(), owner.tenant(), "default");
        Api lost = new Api(other.port(), other.key(), "no-such-tenant", "default");
        for (Operation operation : Operations.described(shared)) {
            if (!operation.description().has("security")) {
                Api.Reply reply = intruder.send(operation.request(intruder, Map.of()));
                assertThat(reply.code()).as(operation.name()).isEqualTo("404 TENANT_NOT_FOUND");
                assertThat(reply.refusal().path("detail"))
                        .isEqualTo(lost.send(operation.request(lost, Map.of()))
                                .refusal()
                                .path("detail"));
            }
        }
        assertThat(other.get("/internal/audit").text()).doesNotContain(owner.tenant());
    }

    @Test
    void droppingAKnowledgeBaseOrATenantLeavesTheOthers(Api shared) {
        Api kept = shared.inNewTenant();
        Api dropped = kept.fresh();
        Stream.of(kept, dropped, shared).forEach(api -> api.finish(api.text("story.txt", STORY)));
        Api narrowed = dropped.as(kept.post("/admin/keys", Map.of("role", "admin", "kbs", List.of(dropped.kb())))
                .json()
                .path("key")
                .asString());
        assertThat(new Api(kept.port(), narrowed.key(), kept.tenant(), "default")
                        .get("/documents")
                        .code())
                .isEqualTo("404 KB_NOT_FOUND");
        assertThat(narrowed.delete("/admin/kbs/default").status()).isEqualTo(404);
        assertThat(narrowed.post("/admin/keys", Map.of("role", "admin"))
                        .json()
                        .path("kbs")
                        .toString())
                .isEqualTo("[\"" + dropped.kb() + "\"]");

        assertThat(kept.delete("/admin/kbs/" + dropped.kb()).status()).isEqualTo(200);
        assertThat(dropped.get("/documents").code()).isEqualTo("404 KB_NOT_FOUND");
        kept.post("/admin/kbs", Map.of("id", dropped.kb()));
        assertThat(dropped.paths()).isEmpty();
        assertThat(narrowed.get("/documents").status()).isEqualTo(401);
        Api wide = kept.withKey("read");
        assertThat(kept.paths()).containsExactly("story.txt");

        assertThat(shared.delete("/admin/tenants/" + kept.tenant()).status()).isEqualTo(200);
        assertThat(wide.get("/documents").status()).isEqualTo(401);
        assertThat(shared.post("/admin/tenants", Map.of("id", kept.tenant())).status())
                .isEqualTo(201);
        assertThat(kept.paths()).isEmpty();
        assertThat(shared.search("Zorbix")).containsExactly("story.txt");
    }

    @Test
    void aQuotaSpansATenantsKnowledgeBases(Api shared) {
        Api one = shared.inNewTenant();
        Api other = one.fresh();
        shared.send(shared.request("/admin/tenants/" + one.tenant())
                .PUT(HttpRequest.BodyPublishers.ofString("{\"quota_documents\": 2}")));
        one.finish(one.text("a.txt", "The first."));
        await().until(() -> one.get("/kbs").json().at("/kbs/0/documents").asInt() == 1);

        JsonNode track = other.finish(other.file("p.zip", Samples.zip("b.txt", "The second.", "c.txt", "The third.")));
        assertThat(track.path("errors").toString()).contains("p.zip/c.txt", "QUOTA_EXCEEDED");
        await().until(() -> one.get("/kbs").json().at("/kbs/1/documents").asInt() == 1);
        assertThat(one.text("d.txt", "The fourth.").code()).isEqualTo("403 QUOTA_EXCEEDED");
    }

    @Test
    void aUserHasTheRatesOfTheReferenceAndARevokedCredentialEndsAtOnce(Api shared) {
        Api first = shared.inNewTenant();
        first.post("/admin/users", Map.of("name", "analyst", "password", "a long passphrase", "role", "admin"));
        Api user = first.as(first.as(null)
                .send(first.as(null)
                        .request("/login")
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString("username=analyst&password=a+long%20passphrase")))
                .json()
                .path("access_token")
                .asString());
        Map.of("/query", 60, "/documents/text", 20, "/documents/texts", 10, "/admin/kbs", 5)
                .forEach((path, rate) -> {
                    assertThat(IntStream.range(0, rate)
                                    .map(_ -> user.post(path, Map.of()).status()))
                            .as(path)
                            .containsOnly(422);
                    Api.Reply refusal = user.post(path, Map.of());
                    assertThat(refusal.code()).as(path).isEqualTo("429 RATE_LIMITED");
                    assertThat(Integer.parseInt(refusal.header("Retry-After"))).isBetween(1, 60);
                });
        assertThat(user.get("/internal/audit").status()).isEqualTo(403);
        String basic = "Basic " + Base64.getEncoder().encodeToString(Samples.utf8("analyst:a long passphrase"));
        assertThat(first.send(first.as(null).request("/documents").header("Authorization", basic))
                        .status())
                .isEqualTo(200);

        JsonNode key = first.post("/admin/keys", Map.of("rate", 1)).json();
        Api service = first.as(key.path("key").asString());
        assertThat(List.of(
                        service.get("/documents").status(),
                        service.get("/documents").status()))
                .containsExactly(200, 429);
        first.delete("/admin/keys/" + key.path("id").asString());
        first.delete("/admin/users/analyst");
        assertThat(List.of(
                        service.get("/documents").status(),
                        user.get("/documents").status()))
                .containsOnly(401);
    }

    /// Calls every route with the document's ids and names. No answer has its text, and its owner finds it unchanged.
    private static void tryEverything(Api outsider, Api.Reply upload, Api owner) {
        Map<String, String> before = owner.contents();
        String graph = owner.get("/graphs?label=*").text();
        String id = upload.json().path("doc_id").asString();
        Map<String, String> values = Map.of(
                "doc_id",
                id,
                "track_id",
                upload.track(),
                "entity_name",
                "Oslo",
                "label",
                "*",
                "q",
                "Quill",
                "name",
                "Ada Quill",
                "source_id",
                "Ada Quill",
                "target_id",
                "Zorbix",
                "tenant",
                owner.tenant());
        List<Operation> operations = new ArrayList<>(Operations.described(owner));
        operations.removeIf(operation ->
                operation.description().has("security") || operation.name().equals("POST /graph/entity/create"));
        // Reads come first, before the outsider's own uploads bring the same names in.
        operations.sort(Comparator.comparing(
                operation -> operation.description().path("tags").toString().contains("Uploading")
                        && operation.method().equals("POST")));
        for (Operation operation : operations) {
            Api.Reply reply = outsider.send(operation.request(outsider, values));
            assertThat(reply.text()).as(operation.name()).doesNotContain(SECRET, "Ada Quill");
            if (operation.path().matches(".*\\{doc_id}.*|/uploads/.*|/documents/(scan/)?status/.*")) {
                assertThat(reply.status()).as(operation.name()).isEqualTo(404);
            }
        }
        outsider.send(outsider.request("/documents/delete_document")
                .method("DELETE", HttpRequest.BodyPublishers.ofString("{\"doc_ids\": [\"" + id + "\"]}")));

        assertThat(owner.contents()).containsAllEntriesOf(before);
        assertThat(owner.get("/graphs?label=*").json().path("nodes").findValuesAsString("id"))
                .containsAll(Json.MAPPER.readTree(graph).path("nodes").findValuesAsString("id"));
    }
}
