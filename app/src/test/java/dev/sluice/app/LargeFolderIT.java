package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.Json;
import dev.sluice.models.testing.Act;
import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/// `sluice ingest` against a server that does not always answer. `-Dsluice.files=10000` gives the full size.
class LargeFolderIT {
    private static final int FILES = Integer.getInteger("sluice.files", 1_000);
    private static final Pattern RATE_AND_TIME =
            Pattern.compile("Processed \\d+/" + FILES + " .* at [0-9.]+/s.* \\d+:\\d\\d:\\d\\d left\\n");

    @Test
    void ingestShowsRateAndTimeLeftSurvivesARestartAndThenUploadsNothing(@TempDir Path folder) throws Exception {
        for (int n = 0; n < FILES; n++) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("in/" + n / 500)).resolve(n + ".txt"), "Note " + n + ".");
        }
        CountDownLatch killed = new CountDownLatch(1);
        AtomicBoolean begun = new AtomicBoolean();
        try (TestingModelServer standIn = new TestingModelServer();
                TestingServer server = ModelledServer.of(folder, standIn).start()) {
            // Only a few documents are processed before the server is killed.
            standIn.on(TestingModelServer.Route.EMBEDDINGS, call -> {
                if (call.texts().toString().contains("Note") && begun.getAndSet(true)) {
                    killed.await();
                }
                return Act.behave();
            });
            Path output = folder.resolve("ingest.log");
            Process ingest = server.builder("ingest", "in")
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                await().atMost(TestingServer.PATIENCE)
                        .until(() ->
                                RATE_AND_TIME.matcher(Files.readString(output)).find());
                server.kill();
                killed.countDown();
                server.start();
                assertThat(ingest.waitFor(Duration.ofMinutes(10))).isTrue();
            } finally {
                killed.countDown();
                ingest.destroyForcibly();
            }

            assertThat(Files.readString(output)).contains("broke off", FILES + " processed, 0 failed, 0 skipped");
            assertThat(ingest.exitValue()).isZero();
            assertThat(server.api
                            .get("/documents/overview")
                            .json()
                            .at("/stages/processed")
                            .asInt())
                    .isEqualTo(FILES);
            JsonNode second = new Cli(server.api, folder).json("ingest", "in");
            assertThat(second.path("track_ids")).isEmpty();
            assertThat(second.path("files_unchanged").asInt()).isEqualTo(FILES);
        }
    }

    @Test
    void anUploadIsSentAgainAfterAFullBacklogABrokenConnectionAndAStart(@TempDir Path folder) throws Exception {
        Iterator<Integer> statuses = List.of(429, 0, 503, 202).iterator();
        List<String> uploads = new CopyOnWriteArrayList<>();
        HttpServer busy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        busy.createContext(
                "/documents/inventory",
                call -> answer(call, 200, Map.of("files", List.of(), "batch_items", 9, "upload_size", 999)));
        busy.createContext(
                "/documents/status",
                call -> answer(call, 200, Map.of("status", "processed", "documents_processed", 1)));
        busy.createContext("/documents/files", call -> {
            uploads.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
            answer(call, statuses.next(), Map.of("track_id", "one"));
        });
        busy.start();
        try {
            Cli cli = new Cli(new Api(busy.getAddress().getPort(), "key"), folder);
            cli.write("a.txt", "The weir holds.");

            assertThat(cli.json("ingest", "a.txt").path("files_uploaded").asInt())
                    .isOne();
            assertThat(uploads).hasSize(4).allMatch(form -> form.contains("The weir holds."));
        } finally {
            busy.stop(0);
        }
    }

    /// @param status 0 hangs up
    private static void answer(HttpExchange call, int status, Object json) throws IOException {
        try (call) {
            if (status > 0) {
                call.sendResponseHeaders(status, 0);
                call.getResponseBody().write(Json.MAPPER.writeValueAsBytes(json));
            }
        }
    }
}
