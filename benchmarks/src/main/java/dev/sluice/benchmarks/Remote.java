package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.records.Chunk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// The HTTP API of a server. It shares the cores with that server, so it uses the JDK's lightest client.
class Remote {
    /// The steps of a track after which all its text answers questions.
    static final Set<String> SEARCHABLE = Set.of("embedding", "extracting", "done");

    static final Set<String> DONE = Set.of("done");

    static {
        System.setProperty("http.maxConnections", "64");
    }

    private final String url;
    private final String key;

    Remote(String url, String key) {
        this.url = url;
        this.key = key;
    }

    JsonNode get(String path) {
        return json(send("GET", path, null));
    }

    JsonNode post(String path, Object json) {
        return json(send("POST", path, Json.MAPPER.writeValueAsBytes(json)));
    }

    JsonNode delete(String path, Object json) {
        return json(send("DELETE", path, Json.MAPPER.writeValueAsBytes(json)));
    }

    /// @param headers names and values, in turn
    byte[] send(String method, String path, byte @Nullable [] json, String... headers) {
        try {
            HttpURLConnection connection = open(method, path);
            for (int index = 0; index < headers.length; index += 2) {
                connection.setRequestProperty(headers[index], headers[index + 1]);
            }
            if (json != null) {
                connection.setRequestProperty("Content-Type", "application/json");
                connection.setDoOutput(true);
                connection.getOutputStream().write(json);
            }
            return reply(connection);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Uploads a file, and gives its track.
    String upload(Path file) throws IOException {
        String boundary = Ids.random(16);
        byte[] head = ("--" + boundary + "\r\nContent-Disposition: form-data; name=\"file\"; filename=\""
                        + file.getFileName() + "\"\r\n\r\n")
                .getBytes(UTF_8);
        byte[] tail = ("\r\n--" + boundary + "--\r\n").getBytes(UTF_8);
        HttpURLConnection connection = open("POST", "/documents/file");
        connection.setRequestProperty("Content-Type", "multipart/form-data; boundary=" + boundary);
        connection.setFixedLengthStreamingMode(head.length + Files.size(file) + tail.length);
        connection.setDoOutput(true);
        try (OutputStream body = connection.getOutputStream();
                InputStream bytes = Files.newInputStream(file)) {
            body.write(head);
            IOUtils.copy(bytes, body, 256 << 10);
            body.write(tail);
        }
        return json(reply(connection)).path("track_id").asString();
    }

    /// Uploads a text, and gives the seconds until it is searchable.
    double secondsToSearchable(String text) {
        return Measures.seconds(() -> await(
                post("/documents/text", Map.of("text", text)).path("track_id").asString(), SEARCHABLE));
    }

    JsonNode await(String track, Set<String> steps) {
        return await(track, steps, () -> {});
    }

    /// Waits until the track has reached one of these steps, and gives its status.
    JsonNode await(String track, Set<String> steps, Runnable meanwhile) {
        return Measures.until(
                () -> {
                    meanwhile.run();
                    return get("/documents/status/" + track + "?brief=true");
                },
                status -> steps.contains(status.path("current_step").asString()));
    }

    /// Every element of a list that comes in pages.
    List<JsonNode> all(String path, String name) {
        List<JsonNode> all = new ArrayList<>();
        for (int page = 1, last = 1; page <= last; page++) {
            JsonNode reply = get(path + "?page_size=100&page=" + page);
            reply.path(name).forEach(all::add);
            last = reply.path("total_pages").asInt();
        }
        return all;
    }

    /// A document's chunks, as the embedder reads them.
    List<String> texts(JsonNode document) {
        return all("/documents/" + document.path("id").asString() + "/chunks", "chunks").stream()
                .map(chunk -> new Chunk(
                                0,
                                chunk.path("content").asString(),
                                chunk.path("title").asString(),
                                chunk.path("heading").asString(null),
                                null,
                                null)
                        .inContext())
                .toList();
    }

    private HttpURLConnection open(String method, String path) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url + path).toURL().openConnection();
        connection.setRequestMethod(method);
        connection.setRequestProperty("X-API-Key", key);
        return connection;
    }

    private static byte[] reply(HttpURLConnection connection) throws IOException {
        if (connection.getResponseCode() >= 300) {
            throw new IllegalStateException(connection.getURL() + " answered " + connection.getResponseCode() + " "
                    + IOUtils.toString(
                            requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream()), UTF_8));
        }
        try (InputStream body = connection.getInputStream()) {
            return body.readAllBytes();
        }
    }

    private static JsonNode json(byte[] reply) {
        return Json.MAPPER.readTree(reply);
    }
}
