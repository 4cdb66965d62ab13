package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.settings.Keys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.databind.JsonNode;

/// A server started for one benchmark, on an empty data folder.
final class Target implements AutoCloseable {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String key = Ids.random(16);
    private final Path folder = Files.createTempDirectory("sluice-benchmark");
    private final Process process;
    private final int port;
    private final double secondsToReady;

    /// @param environment settings that differ from the defaults
    Target(Map<String, String> environment) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        ProcessBuilder builder = new ProcessBuilder(System.getProperty("sluice.command"), "up")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment()
                .putAll(Map.of(
                        Keys.PORT.variable(), Integer.toString(port),
                        Keys.API_KEY.variable(), key,
                        Keys.DATA_DIR.variable(), folder.resolve("data").toString()));
        builder.environment().putAll(environment);
        long start = System.nanoTime();
        process = builder.start();
        if (process.inputReader(UTF_8).readLine() == null) {
            throw new IOException("The server did not start");
        }
        secondsToReady = Benchmarks.secondsSince(start);
    }

    double secondsToReady() {
        return secondsToReady;
    }

    /// A folder that is removed with the server.
    Path scratch() {
        return folder;
    }

    /// The resident memory of the server and its workers, in MiB. Only Linux tells it.
    long residentMiB() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .mapToLong(Target::residentKiB)
                        .sum()
                >> 10;
    }

    /// What the server's heap holds after a full collection.
    long liveHeapMiB() throws IOException {
        Process jcmd = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        Long.toString(process.pid()),
                        "GC.class_histogram")
                .start();
        String[] total = new String(jcmd.getInputStream().readAllBytes(), UTF_8)
                .strip()
                .lines()
                .toList()
                .getLast()
                .split("\\s+");
        return Long.parseLong(total[total.length - 1]) >> 20;
    }

    /// What the workers' scratch folders hold.
    long scratchBytes() {
        return FileUtils.sizeOfDirectory(folder.resolve("data/scratch").toFile());
    }

    int port() {
        return port;
    }

    void delete(String path) {
        send(request(path).DELETE());
    }

    JsonNode get(String path) {
        return send(request(path));
    }

    JsonNode post(String path, Object json) {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(json))));
    }

    /// Uploads a file, and gives its track.
    String upload(Path file) throws IOException {
        String boundary = Ids.random(16);
        String head = "--" + boundary + "\r\nContent-Disposition: form-data; name=\"file\"; filename=\""
                + file.getFileName() + "\"\r\n\r\n";
        return send(request("/documents/file")
                        .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                        .POST(HttpRequest.BodyPublishers.concat(
                                HttpRequest.BodyPublishers.ofString(head),
                                HttpRequest.BodyPublishers.ofFile(file),
                                HttpRequest.BodyPublishers.ofString("\r\n--" + boundary + "--\r\n"))))
                .path("track_id")
                .asString();
    }

    /// Waits until the track has reached one of these steps, and gives its status.
    JsonNode await(String track, Set<String> steps, Runnable meanwhile) {
        while (true) {
            JsonNode status = get("/documents/status/" + track + "?brief=true");
            if (steps.contains(status.path("current_step").asString())) {
                return status;
            }
            meanwhile.run();
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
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

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        http.close();
        PathUtils.deleteDirectory(folder);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("X-API-Key", key);
    }

    private JsonNode send(HttpRequest.Builder request) {
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() >= 300) {
                throw new IllegalStateException(response.uri() + " answered " + response.body());
            }
            return Json.MAPPER.readTree(response.body());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long residentKiB(ProcessHandle process) {
        try (Stream<String> status = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
            return status.filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("[^0-9]", "")))
                    .sum();
        } catch (IOException | UncheckedIOException e) {
            return 0;
        }
    }
}
