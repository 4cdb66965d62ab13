package dev.sluice.models.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/// An LLM, an embedding service and a reranker on loopback. It speaks their real protocols, keeps every call, and fails
/// as it is told to.
public final class TestingModelServer implements AutoCloseable {
    public static final String KEY = "sk-stand-in-key";

    public enum Route {
        CHAT,
        EMBEDDINGS,
        RERANK
    }

    /// @param number its place among the calls of its route, from 1
    public record Call(Route route, int number, Instant at, JsonNode body) {
        /// All that the LLM was given to read.
        public String prompt() {
            return String.join("\n", body.path("messages").findValuesAsString("content"));
        }

        public boolean isExtraction() {
            return route == Route.CHAT && !body.path("stream").asBoolean(false);
        }

        /// The texts to embed or to rank.
        public List<String> texts() {
            return body.path(route == Route.RERANK ? "documents" : "input")
                    .valueStream()
                    .map(JsonNode::asString)
                    .toList();
        }
    }

    /// Chooses what to do with a call. It may block.
    public interface Script {
        Act act(Call call) throws InterruptedException;
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<Route, Script> scripts = new ConcurrentHashMap<>();
    private final List<Call> calls = new ArrayList<>();
    private final Map<Route, Integer> counts = new EnumMap<>(Route.class);
    private final AtomicInteger abandoned = new AtomicInteger();
    private volatile int dimensions = 256;

    public TestingModelServer() {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/chat/completions", exchange -> serve(Route.CHAT, exchange));
        server.createContext("/v1/embeddings", exchange -> serve(Route.EMBEDDINGS, exchange));
        server.createContext("/v1/rerank", exchange -> serve(Route.RERANK, exchange));
        server.setExecutor(threads);
        server.start();
    }

    /// The settings that point all three services here.
    public Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        for (String service : List.of("llm", "embedding", "rerank")) {
            settings.put(
                    service + ".url", "http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
            settings.put(service + ".model", "stand-in-" + service);
            settings.put(service + ".key", KEY);
        }
        return settings;
    }

    public void on(Route route, Script script) {
        scripts.put(route, script);
    }

    public void dimensions(int size) {
        dimensions = size;
    }

    /// Forgets the scripts and the calls.
    public synchronized void reset() {
        scripts.clear();
        calls.clear();
        counts.clear();
        abandoned.set(0);
    }

    public synchronized List<Call> calls(Route route) {
        return calls.stream().filter(call -> call.route() == route).toList();
    }

    /// How many replies could not be sent to their end, because the caller had left.
    public int abandoned() {
        return abandoned.get();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private synchronized Call note(Route route, JsonNode body) {
        calls.add(new Call(route, counts.merge(route, 1, Integer::sum), Instant.now(), body));
        return calls.getLast();
    }

    private void serve(Route route, HttpExchange exchange) {
        try (exchange) {
            Call call =
                    note(route, Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes()));
            boolean known =
                    ("Bearer " + KEY).equals(exchange.getRequestHeaders().getFirst("Authorization"));
            switch (known ? scripts.getOrDefault(route, _ -> Act.behave()).act(call) : Act.fail(401)) {
                case Act.Behave _ -> behave(call, exchange);
                case Act.Say say -> say(call, say, exchange);
                case Act.Respond respond -> {
                    respond.headers().forEach(exchange.getResponseHeaders()::set);
                    send(exchange, respond.status(), respond.body().getBytes(UTF_8));
                }
                case Act.HangUp _ -> {}
            }
        } catch (IOException | InterruptedException e) {
            abandoned.incrementAndGet();
        }
    }

    private void behave(Call call, HttpExchange exchange) throws IOException, InterruptedException {
        List<String> texts = call.texts();
        IntStream places = IntStream.range(0, texts.size());
        switch (call.route()) {
            case CHAT -> {
                List<String> pieces = call.isExtraction()
                        ? List.of(Imitation.extraction(call.body()
                                .path("messages")
                                .path(1)
                                .path("content")
                                .asString("")))
                        : List.of("The ", "stand-in ", "answers ", "[1].");
                say(call, new Act.Say(pieces, _ -> {}, "stop"), exchange);
            }
            case EMBEDDINGS ->
                send(
                        exchange,
                        Map.of(
                                "data",
                                places.mapToObj(i -> Map.of(
                                                "index",
                                                i,
                                                "embedding",
                                                Imitation.vector(
                                                        call.body()
                                                                .path("model")
                                                                .asString(),
                                                        texts.get(i),
                                                        dimensions)))
                                        .toList()
                                        .reversed()));
            case RERANK ->
                send(
                        exchange,
                        Map.of(
                                "results",
                                places.mapToObj(i -> Map.of(
                                                "index",
                                                i,
                                                "relevance_score",
                                                Imitation.relevance(
                                                        call.body()
                                                                .path("query")
                                                                .asString(),
                                                        texts.get(i))))
                                        .toList()));
        }
    }

    /// Only a stream that asks for its usage gets it.
    private static void say(Call call, Act.Say say, HttpExchange exchange) throws IOException, InterruptedException {
        Map<String, Integer> usage = Map.of(
                "prompt_tokens",
                call.prompt().length() / 4,
                "completion_tokens",
                say.pieces().size());
        if (call.isExtraction()) {
            say.before().run(0);
            Map<String, String> message = Map.of("role", "assistant", "content", String.join("", say.pieces()));
            send(
                    exchange,
                    Map.of(
                            "choices",
                            List.of(Map.of("message", message, "finish_reason", say.finish())),
                            "usage",
                            usage));
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().flush();
        for (int piece = 0; piece < say.pieces().size(); piece++) {
            say.before().run(piece);
            event(
                    exchange,
                    Map.of(
                            "choices",
                            List.of(Map.of(
                                    "delta", Map.of("content", say.pieces().get(piece))))));
        }
        if (!say.finish().isEmpty()) {
            event(exchange, Map.of("choices", List.of(Map.of("delta", Map.of(), "finish_reason", say.finish()))));
            if (call.body().has("stream_options")) {
                event(exchange, Map.of("choices", List.of(), "usage", usage));
            }
            exchange.getResponseBody().write("data: [DONE]\n\n".getBytes(UTF_8));
        }
    }

    private static void event(HttpExchange exchange, Object json) throws IOException {
        exchange.getResponseBody().write(("data: " + Json.MAPPER.writeValueAsString(json) + "\n\n").getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }

    private static void send(HttpExchange exchange, Object json) throws IOException {
        send(exchange, 200, Json.MAPPER.writeValueAsBytes(json));
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.getResponseHeaders().putIfAbsent("Content-Type", List.of("application/json"));
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
