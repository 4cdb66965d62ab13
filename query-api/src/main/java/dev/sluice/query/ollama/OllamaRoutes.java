package dev.sluice.query.ollama;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Ids;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.ErrorForm;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.models.Llm;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.chat.Chat;
import dev.sluice.query.desk.Desk;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Ollama's routes. Any model name is taken for Sluice, and `/api/generate` retrieves as `/api/chat` does.
public final class OllamaRoutes {
    /// The Ollama whose API this is. Clients parse it as dotted numbers.
    private static final String VERSION = "0.9.3";

    private record Message(@Nullable String role, @Nullable String content) {}

    private record Request(
            @Nullable String model,
            @Nullable List<@Nullable Message> messages,
            @Nullable String prompt,
            @Nullable String system,
            @Nullable Boolean stream) {}

    private final Desk desk;
    private final InstantSource clock;
    private final Instant started;

    public OllamaRoutes(Desk desk, InstantSource clock) {
        this.desk = desk;
        this.clock = clock;
        this.started = clock.instant();
    }

    public List<Route> routes() {
        return Stream.of(
                        Route.get(
                                "/api/version",
                                Route.Access.READ,
                                exchange -> exchange.respond(Map.of("version", VERSION))),
                        Route.get(
                                "/api/tags",
                                Route.Access.READ,
                                exchange -> exchange.respond(models(Map.of("modified_at", started)))),
                        Route.get(
                                "/api/ps",
                                Route.Access.READ,
                                exchange -> exchange.respond(models(Map.of(
                                        "expires_at", clock.instant().plus(Duration.ofDays(365)), "size_vram", 0)))),
                        Route.post("/api/chat", Route.Access.QUERY, this::chat),
                        Route.post("/api/generate", Route.Access.QUERY, this::generate))
                .map(route -> route.withErrors(
                        refusal -> new ErrorForm.Reply(refusal.status(), refusal.withError(refusal.detail()))))
                .toList();
    }

    private void chat(Exchange exchange) throws IOException {
        Request request = exchange.json(Request.class);
        List<Llm.Message> messages =
                new ArrayList<>(List.of(new Llm.Message("system", requireNonNullElse(request.system(), ""))));
        for (Message message : request.messages() == null ? List.<@Nullable Message>of() : request.messages()) {
            if (message == null || message.role() == null) {
                throw Chat.noRole();
            }
            messages.add(new Llm.Message(message.role(), requireNonNullElse(message.content(), "")));
        }
        boolean stream = requireNonNullElse(request.stream(), true);
        new Reply(exchange, request, "message", text -> Map.of("role", "assistant", "content", text))
                .give(Chat.of(messages, stream), stream);
    }

    private void generate(Exchange exchange) throws IOException {
        Request request = exchange.json(Request.class);
        new Reply(exchange, request, "response", text -> text)
                .give(
                        new Chat(
                                requireNonNullElse(request.prompt(), ""),
                                List.of(),
                                requireNonNullElse(request.system(), "")),
                        Boolean.TRUE.equals(request.stream()));
    }

    private static Map<String, Object> models(Map<String, Object> more) {
        Map<String, Object> details = Map.of(
                "parent_model",
                "",
                "format",
                "rag",
                "family",
                "sluice",
                "families",
                List.of("sluice"),
                "parameter_size",
                "",
                "quantization_level",
                "");
        return Map.of(
                "models",
                Chat.MODELS.stream()
                        .map(name -> {
                            Map<String, Object> model = new TreeMap<>(more);
                            model.putAll(Map.of(
                                    "name",
                                    name,
                                    "model",
                                    name,
                                    "size",
                                    0,
                                    "digest",
                                    Ids.hash(name) + Ids.hash(name),
                                    "details",
                                    details));
                            return model;
                        })
                        .toList());
    }

    /// One response, whole or as lines.
    private final class Reply {
        private final Exchange exchange;
        private final String model;
        private final String field;
        private final Function<String, Object> wrap;
        private final long start = System.nanoTime();

        Reply(Exchange exchange, Request request, String field, Function<String, Object> wrap) {
            this.exchange = exchange;
            this.model = requireNonNullElse(request.model(), Chat.MODELS.getFirst());
            this.field = field;
            this.wrap = wrap;
        }

        /// An empty message only asks that the model be loaded.
        void give(Chat chat, boolean stream) throws IOException {
            if (chat.message().isBlank()) {
                exchange.respond(last("", "load", Llm.Usage.NONE));
                return;
            }
            try {
                Answer answer = chat.answer(desk, exchange, stream ? this::text : null);
                if (stream) {
                    exchange.line(last("", "stop", answer.usage()));
                } else {
                    exchange.respond(last(answer.text(), "stop", answer.usage()));
                }
            } catch (SluiceException e) {
                if (!exchange.isStreaming()) {
                    throw e;
                }
                exchange.line(Map.of("error", e.getMessage()));
            }
        }

        private void text(String piece) {
            exchange.line(line(piece, false));
        }

        private Map<String, Object> last(String text, String reason, Llm.Usage usage) {
            long nanos = System.nanoTime() - start;
            Map<String, Object> line = line(text, true);
            line.putAll(Map.of(
                    "done_reason",
                    reason,
                    "context",
                    List.of(),
                    "total_duration",
                    nanos,
                    "load_duration",
                    0,
                    "prompt_eval_count",
                    usage.promptTokens(),
                    "prompt_eval_duration",
                    0,
                    "eval_count",
                    usage.completionTokens(),
                    "eval_duration",
                    nanos));
            return line;
        }

        private Map<String, Object> line(String text, boolean done) {
            return new TreeMap<>(
                    Map.of("model", model, "created_at", clock.instant(), field, wrap.apply(text), "done", done));
        }
    }
}
