package dev.sluice.app;

import static dev.sluice.app.Samples.utf8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SharedServer.class)
class GuardsIT {
    @Test
    void onlyHealthAnswersWithoutTheKey(Api api) {
        Api stranger = new Api(api.port(), "wrong");

        assertThat(stranger.get("/health").status()).isEqualTo(200);
        Api.Reply refusal = stranger.get("/documents");
        assertThat(refusal.code()).isEqualTo("401 UNAUTHORIZED");
        assertThat(refusal.json().propertyNames()).containsExactly("detail", "error_code", "request_id");
        assertThat(stranger.text("a.txt", "Some text.").status()).isEqualTo(401);
        assertThat(stranger.post("/query", Map.of("query", "anything")).status())
                .isEqualTo(401);
        assertThat(stranger.get("/health/storage").status()).isEqualTo(401);
        assertThat(api.send(stranger.request("/documents").header("X-API-Key", api.key()))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aDeclaredOversizeIsRefusedBeforeAByteIsSent(Api api) throws IOException {
        String response = raw(
                api, "POST /documents/file", "Host: localhost", "Content-Length: " + (SharedServer.UPLOAD_SIZE + 1));

        assertThat(response)
                .startsWith("HTTP/1.1 413")
                .contains("Connection: close", "PAYLOAD_TOO_LARGE", "limits.upload-size");
    }

    @Test
    void aClientThatSendsAllBeforeItReadsLearnsWhyItWasRefused(Api api) throws IOException {
        byte[] body = new byte[12 << 20];
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), api.port())) {
            socket.setSendBufferSize(64 << 10);
            socket.getOutputStream()
                    .write(utf8(
                            "POST /documents/text HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: "
                                    + body.length + "\r\n\r\n"));
            socket.getOutputStream().write(body);
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 401");
        }
    }

    @Test
    void aBodyIsCountedAfterDecompression(Api api) throws IOException {
        String json = "{\"text\":\"Some text.\"}";
        for (int extra = 0; extra <= 1; extra++) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream gzip = new GZIPOutputStream(packed)) {
                gzip.write(utf8(json + " ".repeat(SharedServer.BODY_SIZE - json.length() + extra)));
            }
            Api.Reply reply = api.send(api.request("/documents/text")
                    .header("Content-Encoding", "gzip")
                    .POST(BodyPublishers.ofByteArray(packed.toByteArray())));
            assertThat(reply.status()).isEqualTo(extra == 0 ? 200 : 413);
        }
    }

    @Test
    void aBatchOverTheLimitIsRefusedWhole(Api api) {
        List<String> texts =
                IntStream.rangeClosed(0, 20).mapToObj(n -> "Text " + n).toList();
        Map<String, byte[]> files = texts.stream().collect(Collectors.toMap(text -> text + ".txt", Samples::utf8));

        assertThat(api.post("/documents/texts", Map.of("texts", texts)).code()).isEqualTo("400 BATCH_TOO_LARGE");
        assertThat(api.form("/documents/files", Api.form(files)).code()).isEqualTo("400 BATCH_TOO_LARGE");
        api.finish(api.post("/documents/texts", Map.of("texts", texts.subList(0, 20))));
        assertThat(api.documents()).hasSize(20);
    }

    @Test
    void aForeignHostIsRefusedWhetherOrNotThePathHasARoute(Api api) throws IOException {
        assertThat(raw(api, "GET /nowhere", "Host: elsewhere.example")).startsWith("HTTP/1.1 403");
        assertThat(raw(api, "GET /nowhere", "Host: localhost")).startsWith("HTTP/1.1 404");
    }

    @Test
    void theServersOwnOriginPasses(Api api) throws IOException {
        assertThat(raw(api, "GET /documents", "Host: localhost:1", "Origin: http://localhost:1"))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void everyRouteWithABodyHoldsItToTheLimitAndRefusesBadJson(Api shared) throws IOException {
        Api api = shared.inNewTenant();
        Map<String, String> values = Map.of("tenant", api.tenant());
        for (Operations.Operation operation : Operations.described(api)) {
            if (!operation.description().has("requestBody") || operation.takesExport()) {
                continue;
            }
            int limit = operation.takesForm() ? SharedServer.UPLOAD_SIZE : SharedServer.BODY_SIZE;
            String line = operation.method() + " " + operation.target(values);
            assertThat(raw(api, line, "Host: localhost", "Content-Length: " + (limit + 1)))
                    .as(line)
                    .startsWith("HTTP/1.1 413");
            assertThat(raw(api, line, "Host: elsewhere.example", "Content-Length: 9"))
                    .as(line)
                    .startsWith("HTTP/1.1 403");
            assertThat(raw(api, line, "Host: localhost", "Origin: null", "Content-Length: 9"))
                    .as(line)
                    .startsWith("HTTP/1.1 403");

            Function<byte[], Api.Reply> chunked = body -> api.send(
                    operation.request(api, values, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))));
            IntFunction<byte[]> ofSize = size -> operation.takesForm()
                    ? Api.form(Map.of("a.bin", new byte[size - Api.form(Map.of("a.bin", new byte[0])).length]))
                    : utf8(" ".repeat(size - 2) + "{}");
            assertThat(chunked.apply(ofSize.apply(limit + 1)).code()).as(line).isEqualTo("413 PAYLOAD_TOO_LARGE");
            // JSON-RPC and OpenAI have no 422, and answer 400 to a body that lacks its fields.
            assertThat(chunked.apply(ofSize.apply(limit)).status())
                    .as(line)
                    .isIn(operation.path().matches("/mcp|/v1/.*") ? List.of(400) : List.of(200, 201, 202, 422));
            Map.of("{\"cut", "not valid JSON", "{\"a\":" + "[".repeat(100_000), "nested too deeply")
                    .forEach((body, cause) -> {
                        Api.Reply reply = chunked.apply(utf8(body));
                        assertThat(reply.status()).as(line).isEqualTo(operation.takesForm() ? 422 : 400);
                        assertThat(reply.text()).as(line).contains(operation.takesForm() ? "multipart" : cause);
                    });
        }
    }

    @Test
    void aStalledSenderTimesOut(Api api) throws IOException {
        assertThat(raw(api, "POST /documents/text", "Host: localhost", "Content-Length: 10"))
                .startsWith("HTTP/1.1 408");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /documents/text  | {"text": "cut off                                 | 400 | not valid JSON
            /documents/text  | ''                                                | 400 | empty
            /documents/text  | []                                                | 400 | expected kind
            /documents/text  | {"text": "  "}                                    | 422 | blank
            /documents/text  | {"text": ["a"]}                                   | 422 | `text`
            /documents/text  | {"text": "a", "metadata": {"a": {}}}              | 422 | flat
            /documents/texts | {"texts": ["a", null]}                            | 422 | texts[1]
            /documents/texts | {"texts": ["a", "b"], "external_ids": ["one"]}    | 422 | external_ids
            /documents/file  | {"text": "a"}                                     | 400 | multipart
            /nowhere         | {}                                                | 404 | route
            """)
    void aBadRequestIsToldItsCause(String path, String body, int status, String cause, Api api) {
        Api.Reply reply = api.send(api.request(path).POST(BodyPublishers.ofString(body)));

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.json().path("detail").asString()).contains(cause);
    }

    @Test
    void veryDeepJsonAndBadParametersAreRefused(Api api) {
        String deep = "{\"text\":\"a\",\"metadata\":{\"a\":" + "[".repeat(100_000);

        assertThat(api.send(api.request("/documents/text").POST(BodyPublishers.ofString(deep)))
                        .text())
                .contains("nested too deeply");
        assertThat(api.get("/documents?page_size=101").code()).isEqualTo("422 VALIDATION_ERROR");
        assertThat(api.get("/documents?status=done").text()).contains("pending, processing, processed, failed");
    }

    /// Sends only the head of a request.
    private static String raw(Api api, String line, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), api.port())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream()
                    .write(utf8(line + " HTTP/1.1\r\nConnection: close\r\nX-API-Key: " + api.key() + "\r\n"
                            + String.join("\r\n", headers) + "\r\n\r\n"));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
