package dev.sluice.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// Calls a server. It waits and tries again while the server says that it is busy or starting.
///
/// It uses [HttpURLConnection], which starts a quarter of a second sooner than the newer client.
public final class Client {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /// A request's body. It may be written more than once.
    interface Body {
        String contentType();

        long length();

        void writeTo(OutputStream out) throws IOException;
    }

    /// The server's refusal of one request.
    static final class Refusal extends Exception {
        final int status;
        final String code;

        Refusal(int status, String code, String detail) {
            super(detail);
            this.status = status;
            this.code = code;
        }
    }

    private record JsonBody(String json) implements Body {
        @Override
        public String contentType() {
            return "application/json";
        }

        @Override
        public long length() {
            return json.getBytes(UTF_8).length;
        }

        @Override
        public void writeTo(OutputStream out) throws IOException {
            out.write(json.getBytes(UTF_8));
        }
    }

    private final URI url;
    private final String key;
    private final Map<String, String> headers;
    private boolean reached;

    public Client(URI url, String key, Map<String, String> headers) {
        this.url = url;
        this.key = key;
        this.headers = headers;
    }

    JsonNode get(String path) {
        return require("GET", path, null);
    }

    JsonNode post(String path, Object json) {
        return require("POST", path, new JsonBody(Json.MAPPER.writeValueAsString(json)));
    }

    JsonNode put(String path, Object json) {
        return require("PUT", path, new JsonBody(Json.MAPPER.writeValueAsString(json)));
    }

    JsonNode delete(String path) {
        return require("DELETE", path, null);
    }

    /// A name as one part of a path.
    static String segment(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    /// Once the server has answered, a restart midway is waited for: uploads and questions are safe to repeat.
    JsonNode send(String method, String path, @Nullable Body body) throws Refusal {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return once(method, path, body);
            } catch (Refusal refusal) {
                if (refusal.status == 429) {
                    deadline = System.nanoTime() + PATIENCE.toNanos();
                } else if (refusal.status != 503 || System.nanoTime() - deadline > 0) {
                    throw refusal;
                }
            } catch (IOException e) {
                if (!reached || System.nanoTime() - deadline > 0) {
                    throw new CommandFailure(
                            "No server answers at " + url + " (" + e.getMessage()
                                    + "). Start one with `sluice up`, or give --url.",
                            e);
                }
            }
            pause(Duration.ofMillis(500));
        }
    }

    static void pause(Duration time) {
        LockSupport.parkNanos(time.toNanos());
    }

    private JsonNode require(String method, String path, @Nullable Body body) {
        try {
            return send(method, path, body);
        } catch (Refusal refusal) {
            throw new CommandFailure(refusal.code + ": " + refusal.getMessage(), refusal);
        }
    }

    private JsonNode once(String method, String path, @Nullable Body body) throws IOException, Refusal {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url.toString().replaceFirst("/+$", "") + path)
                        .toURL()
                        .openConnection();
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(10_000);
        connection.setReadTimeout((int) PATIENCE.toMillis());
        connection.setRequestProperty("X-API-Key", key);
        headers.forEach(connection::setRequestProperty);
        if (body != null) {
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", body.contentType());
            write(connection, body);
        }
        int status = connection.getResponseCode();
        reached = true;
        JsonNode answer;
        try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            answer = Json.MAPPER.readTree(in == null ? new byte[0] : in.readAllBytes());
        } catch (JacksonException e) {
            answer = Json.MAPPER.missingNode();
        }
        if (status >= 300 || !answer.isObject()) {
            throw new Refusal(
                    status,
                    answer.path("error_code").asString("HTTP " + status),
                    answer.path("detail")
                            .asString(
                                    status == 401
                                            ? "The key was refused. `sluice key` prints it."
                                            : "The answer from " + url + " is not Sluice's. Check --url."));
        }
        return answer;
    }

    /// A large body is streamed, once the server has said that it wants it.
    private static void write(HttpURLConnection connection, Body body) throws IOException {
        if (!(body instanceof JsonBody)) {
            connection.setFixedLengthStreamingMode(body.length());
            connection.setRequestProperty("Expect", "100-continue");
        }
        try (OutputStream out = connection.getOutputStream()) {
            body.writeTo(out);
        } catch (ProtocolException refused) {
            // The response says why.
        }
    }
}
