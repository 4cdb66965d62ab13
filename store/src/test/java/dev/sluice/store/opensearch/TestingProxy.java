package dev.sluice.store.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/// Stands between one writer and OpenSearch. It can stop the writer before any of its writes, as a long pause would.
final class TestingProxy implements AutoCloseable {
    private final HttpClient client = HttpClient.newHttpClient();
    private final HttpServer server;
    private final String target;
    private final AtomicInteger writesToPass = new AtomicInteger(Integer.MAX_VALUE);
    private final CompletableFuture<Void> paused = new CompletableFuture<>();
    private final CompletableFuture<Void> woken = new CompletableFuture<>();
    private volatile int status;

    TestingProxy(String target) throws IOException {
        this.target = target;
        this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::pass);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /// Holds back the bulk request that follows so many more. The result completes when it has arrived.
    CompletableFuture<Void> pauseAfter(int writes) {
        writesToPass.set(writes);
        return paused;
    }

    void wake() {
        woken.complete(null);
    }

    /// Answers this, as the security plugin would, to a request without the password `right` of the user `ada`.
    void demandPassword(int otherwise) {
        status = otherwise;
    }

    @Override
    public void close() {
        wake();
        server.stop(0);
        client.shutdownNow();
    }

    private void pass(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String expected = "Basic " + Base64.getEncoder().encodeToString("ada:right".getBytes(UTF_8));
            if (status != 0 && !expected.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.sendResponseHeaders(status, -1);
                return;
            }
            if (exchange.getRequestURI().getPath().endsWith("_bulk") && writesToPass.getAndDecrement() == 0) {
                paused.complete(null);
                woken.join();
            }
            HttpRequest request = HttpRequest.newBuilder(URI.create(target + exchange.getRequestURI()))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                    .header("Content-Type", "application/json")
                    .build();
            HttpResponse<byte[]> answer = client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(answer.statusCode(), answer.body().length);
            exchange.getResponseBody().write(answer.body());
        }
    }
}
