package dev.sluice.store.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/// JSON over HTTP to one cluster. Thread-safe.
final class Connection implements AutoCloseable {
    private static final Duration CONNECT_TIME = Duration.ofSeconds(3);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIME)
            .build();
    private final String url;
    private final Optional<String> authorization;

    Connection(Settings settings) {
        this.url = settings.get(Keys.OPENSEARCH_URL).toString().replaceFirst("/+$", "");
        String password = settings.find(Keys.STORE_PASSWORD).orElse("");
        this.authorization = settings.find(Keys.STORE_USER)
                .map(user -> "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    static SluiceException unavailable(Throwable cause) {
        return new SluiceException(ErrorCode.UNAVAILABLE, "The store is not available. Try again in a moment.", cause);
    }

    /// @param body JSON, or lines of it, or nothing
    /// @throws SluiceException unless the answer is a success
    JsonNode send(String method, String path, String body, Duration patience) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Content-Type", "application/json")
                .timeout(patience);
        authorization.ifPresent(value -> request.header("Authorization", value));
        try {
            HttpResponse<byte[]> response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            boolean isJson =
                    response.headers().firstValue("Content-Type").orElse("").contains("json");
            JsonNode answer = isJson ? Json.MAPPER.readTree(response.body()) : MissingNode.getInstance();
            if (response.statusCode() / 100 != 2 || !isJson) {
                throw new Refusal(response.statusCode(), answer.path("error")).failure();
            }
            return answer;
        } catch (IOException | JacksonException e) {
            throw unavailable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable(e);
        }
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
