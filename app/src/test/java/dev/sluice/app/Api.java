package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/// A server's HTTP API, in one knowledge base. With a null key, no credential is sent.
record Api(int port, String key, String tenant, String kb) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Reply(int status, JsonNode json, String text, HttpHeaders headers) {
        String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        /// The refusal in Sluice's own form, wherever the route's protocol has it.
        JsonNode refusal() {
            return json.has("data") ? json.path("data") : json.has("jsonrpc") ? json.at("/error/data") : json;
        }

        String code() {
            return status + " " + refusal().path("error_code").asString("");
        }

        String track() {
            assertThat(status).as(text).isIn(200, 202);
            return json.path("track_id").asString();
        }
    }

    Api(int port, String key) {
        this(port, key, "default", "default");
    }

    /// A knowledge base that no other test uses.
    Api fresh() {
        String name = "kb-" + Ids.random(4);
        assertThat(post("/admin/kbs", Map.of("id", name)).status()).isEqualTo(201);
        return new Api(port, key, tenant, name);
    }

    /// A tenant that no other test uses.
    Api inNewTenant() {
        String name = "tenant-" + Ids.random(4);
        assertThat(post("/admin/tenants", Map.of("id", name)).status()).isEqualTo(201);
        return new Api(port, key, name, "default");
    }

    Api as(String credential) {
        return new Api(port, credential, tenant, kb);
    }

    Api withKey(String role, String... groups) {
        return as(post("/admin/keys", Map.of("role", role, "groups", groups))
                .json()
                .path("key")
                .asString());
    }

    Reply get(String path) {
        return send(request(path));
    }

    Reply delete(String path) {
        return send(request(path).DELETE());
    }

    Reply post(String path, Object json) {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(json))));
    }

    Reply text(String name, String text) {
        return post("/documents/text", Map.of("text", text, "file_source", name));
    }

    /// @param fields names and values, in turn
    Reply file(String name, byte[] bytes, String... fields) {
        return form("/documents/file", form(Map.of(name, bytes), fields));
    }

    Reply form(String path, byte[] form) {
        return send(request(path)
                .header("Content-Type", "multipart/form-data; boundary=b0undary")
                .POST(HttpRequest.BodyPublishers.ofByteArray(form)));
    }

    static byte[] form(Map<String, byte[]> files, String... fields) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        BiConsumer<String, byte[]> part = (disposition, bytes) -> {
            body.writeBytes(
                    ("--b0undary\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n").getBytes(UTF_8));
            body.writeBytes(bytes);
            body.writeBytes("\r\n".getBytes(UTF_8));
        };
        files.forEach((name, bytes) -> part.accept("name=\"file\"; filename=\"" + name + "\"", bytes));
        for (int index = 0; index < fields.length; index += 2) {
            part.accept("name=\"" + fields[index] + "\"", fields[index + 1].getBytes(UTF_8));
        }
        body.writeBytes("--b0undary--\r\n".getBytes(UTF_8));
        return body.toByteArray();
    }

    /// The upload's status once it has ended.
    JsonNode finish(Reply upload) {
        return awaitTrack(
                upload.track(),
                track -> Set.of("processed", "failed")
                        .contains(track.path("status").asString("")));
    }

    JsonNode awaitTrack(String id, Predicate<JsonNode> condition) {
        return await().atMost(TestingServer.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .until(() -> get("/documents/status/" + id).json(), condition);
    }

    List<JsonNode> documents() {
        return pages("/documents?sort_field=file_path&sort_order=asc&", "documents");
    }

    List<String> paths() {
        return documents().stream()
                .map(document -> document.path("file_path").asString())
                .toList();
    }

    JsonNode document(String path) {
        return documents().stream()
                .filter(document -> document.path("file_path").asString().equals(path))
                .findFirst()
                .orElseThrow();
    }

    List<JsonNode> chunks(JsonNode document) {
        return pages("/documents/" + document.path("id").asString() + "/chunks?", "chunks");
    }

    /// Every document's status and chunks, by its path.
    Map<String, String> contents() {
        return documents().stream()
                .collect(Collectors.toMap(
                        document -> document.path("file_path").asString(),
                        document -> document.path("status").asString() + chunks(document)));
    }

    JsonNode ask(String question) {
        Reply reply = post("/query", Map.of("query", question));
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return reply.json();
    }

    /// The files of the chunks that a question retrieves, best first.
    List<String> search(String question) {
        Reply reply = post("/query/data", Map.of("query", question));
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return reply.json().path("data").path("chunks").findValuesAsString("file_path");
    }

    HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .headers("X-Tenant-ID", tenant, "X-KB-ID", kb);
        return key == null ? request : request.header("Authorization", "Bearer " + key);
    }

    Reply send(HttpRequest.Builder request) {
        try {
            HttpResponse<InputStream> response = open(request);
            String text;
            try (InputStream body = response.body()) {
                // That stream has no end.
                text = response.uri().getPath().equals("/events") && response.statusCode() == 200
                        ? ""
                        : new String(body.readAllBytes(), UTF_8);
            }
            boolean json =
                    response.headers().firstValue("Content-Type").orElse("").startsWith("application/json");
            return new Reply(
                    response.statusCode(),
                    json ? Json.MAPPER.readTree(text) : Json.MAPPER.missingNode(),
                    text,
                    response.headers());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    HttpResponse<InputStream> open(HttpRequest.Builder request) throws IOException, InterruptedException {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    }

    private List<JsonNode> pages(String path, String name) {
        List<JsonNode> all = new ArrayList<>();
        for (int page = 1, last = 1; page <= last; page++) {
            Reply reply = get(path + "page_size=100&page=" + page);
            assertThat(reply.status()).as(reply.text()).isEqualTo(200);
            reply.json().path(name).forEach(all::add);
            last = reply.json().path("total_pages").asInt();
        }
        return all;
    }
}
