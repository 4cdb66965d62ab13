package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/// An open `GET /events`.
final class Listening implements AutoCloseable {
    record Heard(String id, JsonNode event) {
        /// As `type path`.
        String summary() {
            return (event.path("type").asString().replace("dev.sluice.", "") + " "
                            + event.at("/data/file_path").asString(""))
                    .strip();
        }
    }

    final List<Heard> heard = new CopyOnWriteArrayList<>();
    volatile String lastId;
    private final InputStream body;
    private final Thread reader;

    /// @param lastEventId or null
    Listening(Api api, String query, String lastEventId) throws IOException, InterruptedException {
        HttpRequest.Builder request = api.request("/events" + query);
        HttpResponse<InputStream> response =
                api.open(lastEventId == null ? request : request.header("Last-Event-ID", lastEventId));
        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/event-stream");
        body = response.body();
        reader = Thread.startVirtualThread(this::read);
        await().until(() -> lastId != null);
    }

    Listening(Api api) throws IOException, InterruptedException {
        this(api, "", null);
    }

    /// The first event with this summary, once it has come.
    JsonNode next(String summary) {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .until(
                        () -> heard.stream()
                                .filter(one -> one.summary().equals(summary))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .event();
    }

    List<String> summaries() {
        return heard.stream().map(Heard::summary).toList();
    }

    boolean hasEnded() {
        return !reader.isAlive();
    }

    @Override
    public void close() throws IOException {
        body.close();
    }

    private void read() {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8))) {
            for (String line; (line = lines.readLine()) != null; ) {
                if (line.startsWith("id: ")) {
                    lastId = line.substring(4);
                } else if (line.startsWith("data: ")) {
                    heard.add(new Heard(lastId, Json.MAPPER.readTree(line.substring(6))));
                }
            }
        } catch (IOException closed) {
            // The stream has ended, which is what `hasEnded` says.
        }
    }
}
