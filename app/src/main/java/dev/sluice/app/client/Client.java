package dev.sluice.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Json;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Calls a server. It waits and tries again while the server says that it is busy or starting. Thread-safe.
///
/// It uses [HttpURLConnection], which starts a quarter of a second sooner than the newer client.
public final class Client {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final int LONGEST_RETRY_AFTER = 60;

    /// A request's body. It may be written more than once.
    public interface Body {
        String contentType();

        long length();

        void writeTo(OutputStream out) throws IOException;

        /// How long the server may take to answer once it has the body.
        default Duration answerTime() {
            return PATIENCE;
        }
    }

    /// Takes the body of a success. It starts afresh each time that it is called.
    interface Reading<T> {
        T read(InputStream body) throws IOException;
    }

    /// The server's refusal of one request.
    public static final class Refusal extends Exception {
        public final int status;
        public final String code;
        private final Duration retryAfter;

        private Refusal(int status, String code, String detail, Duration retryAfter) {
            super(detail);
            this.status = status;
            this.code = code;
            this.retryAfter = retryAfter;
        }

        public String line() {
            return code + ": " + getMessage();
        }

        /// For a refusal that ends the command.
        CommandFailure failure() {
            return new CommandFailure(line(), this);
        }
    }

    private record JsonBody(String json) implements Body {
        static JsonBody of(Object value) {
            return new JsonBody(Json.MAPPER.writeValueAsString(value));
        }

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
    private volatile boolean reached;

    public Client(URI url, String key, Map<String, String> headers) {
        this.url = url;
        this.key = key;
        this.headers = headers;
    }

    JsonNode get(String path) {
        return require("GET", path, null, Client::object);
    }

    public <T> T get(String path, Class<T> type) {
        return require("GET", path, null, in -> Json.MAPPER.treeToValue(object(in), type));
    }

    <T> T download(String path, Reading<T> reading) {
        return require("GET", path, null, reading);
    }

    JsonNode post(String path, Object json) {
        return require("POST", path, JsonBody.of(json), Client::object);
    }

    JsonNode put(String path, Object json) {
        return require("PUT", path, JsonBody.of(json), Client::object);
    }

    JsonNode delete(String path) {
        return require("DELETE", path, null, Client::object);
    }

    public void delete(String path, Object json) {
        require("DELETE", path, JsonBody.of(json), Client::object);
    }

    /// A name as one part of a path, or as the value of a parameter.
    public static String segment(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    /// @param written told how much of the body has gone out
    JsonNode send(String method, String path, @Nullable Body body, LongConsumer written) throws Refusal {
        return send(method, path, body, written, Client::object);
    }

    static void pause(Duration time) {
        LockSupport.parkNanos(time.toNanos());
    }

    private <T> T require(String method, String path, @Nullable Body body, Reading<T> reading) {
        try {
            return send(method, path, body, _ -> {}, reading);
        } catch (Refusal refusal) {
            throw refusal.failure();
        }
    }

    /// Once the server has answered, a restart midway is waited for: uploads and questions are safe to repeat.
    private <T> T send(String method, String path, @Nullable Body body, LongConsumer written, Reading<T> reading)
            throws Refusal {
        Instant failingSince = null;
        while (true) {
            try {
                return once(method, path, body, written, reading);
            } catch (Refusal refusal) {
                failingSince = refusal.status == 429 ? null : requireNonNullElse(failingSince, Instant.now());
                if (failingSince != null
                        && (refusal.status < 502 || refusal.status > 504 || !reached || isLongAgo(failingSince))) {
                    throw refusal;
                }
                Terminal.noteOnce(refusal.code, "Waiting: " + refusal.line());
                pause(refusal.retryAfter);
            } catch (IOException e) {
                failingSince = requireNonNullElse(failingSince, Instant.now());
                if (!reached || isLongAgo(failingSince)) {
                    throw new CommandFailure(
                            "No server answers at " + url + " (" + e.getMessage()
                                    + "). Start one with `sluice up`, or give --url.",
                            e);
                }
                Terminal.noteOnce("", "Waiting: the connection to " + url + " broke off.");
                pause(PAUSE);
            } catch (JacksonException e) {
                throw new CommandFailure(foreign(), e);
            }
        }
    }

    private static JsonNode object(InputStream in) throws IOException {
        return Json.MAPPER.readValue(in.readAllBytes(), ObjectNode.class);
    }

    private static boolean isLongAgo(Instant time) {
        return time.plus(PATIENCE).isBefore(Instant.now());
    }

    private <T> T once(String method, String path, @Nullable Body body, LongConsumer written, Reading<T> reading)
            throws IOException, Refusal {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url.toString().replaceFirst("/+$", "") + path)
                        .toURL()
                        .openConnection();
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(10_000);
        connection.setReadTimeout((int) (body == null ? PATIENCE : body.answerTime()).toMillis());
        connection.setRequestProperty("X-API-Key", key);
        headers.forEach(connection::setRequestProperty);
        if (body != null) {
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", body.contentType());
            write(connection, body, written);
        }
        int status = connection.getResponseCode();
        // These are what a proxy says of a server that is down.
        reached |= status != 502 && status != 504;
        if (status >= 300) {
            throw refusal(connection, status);
        }
        try (InputStream in = connection.getInputStream()) {
            return reading.read(in);
        }
    }

    private Refusal refusal(HttpURLConnection connection, int status) throws IOException {
        JsonNode answer;
        try (InputStream in = connection.getErrorStream()) {
            answer = Json.MAPPER.readTree(in == null ? new byte[0] : in.readAllBytes());
        } catch (JacksonException e) {
            answer = Json.MAPPER.missingNode();
        }
        return new Refusal(
                status,
                answer.path("error_code").asString("HTTP " + status),
                answer.path("detail")
                        .asString(status == 401 ? "The key was refused. `sluice key` prints it." : foreign()),
                status == 429
                        ? Duration.ofSeconds(
                                Math.clamp(connection.getHeaderFieldInt("Retry-After", 1), 1, LONGEST_RETRY_AFTER))
                        : PAUSE);
    }

    private String foreign() {
        return "The answer from " + url + " is not Sluice's. Check --url.";
    }

    /// A large body is streamed, once the server has said that it wants it.
    private static void write(HttpURLConnection connection, Body body, LongConsumer written) throws IOException {
        if (!(body instanceof JsonBody)) {
            connection.setFixedLengthStreamingMode(body.length());
            connection.setRequestProperty("Expect", "100-continue");
        }
        try (OutputStream socket = connection.getOutputStream()) {
            body.writeTo(new FilterOutputStream(socket) {
                private long count;

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    out.write(bytes, offset, length);
                    count += length;
                    written.accept(count);
                }
            });
        } catch (ProtocolException refused) {
            // The response says why.
        }
    }
}
