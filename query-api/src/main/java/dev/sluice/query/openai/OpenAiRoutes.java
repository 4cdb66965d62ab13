package dev.sluice.query.openai;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.ErrorForm;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Registry;
import dev.sluice.models.Llm;
import dev.sluice.query.chat.Chat;
import dev.sluice.query.desk.Desk;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// `/v1/models` and `/v1/chat/completions`. Many clients can choose a model but send no header, so the model
/// `sluice/manuals` is the knowledge base `manuals`.
public final class OpenAiRoutes {
    private static final String KB_PREFIX = "sluice/";

    private record Message(@Nullable String role, @Nullable JsonNode content) {}

    private record StreamOptions(boolean includeUsage) {}

    private record Request(
            @Nullable String model,
            @Nullable List<@Nullable Message> messages,
            boolean stream,
            @Nullable StreamOptions streamOptions) {}

    private record Model(String id, String object, long created, String ownedBy) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Failure(String message, String type, @Nullable String param, String code) {
        static Failure of(ErrorForm.Refusal refusal) {
            String type = switch (refusal.status()) {
                case 401 -> "authentication_error";
                case 403 -> "permission_error";
                case 429 -> "rate_limit_error";
                case 500, 503 -> "server_error";
                default -> "invalid_request_error";
            };
            return new Failure(
                    refusal.detail(), type, null, refusal.errorCode().name().toLowerCase(Locale.ROOT));
        }
    }

    private final Desk desk;
    private final Registry registry;
    private final InstantSource clock;
    private final long started;

    public OpenAiRoutes(Desk desk, Registry registry, InstantSource clock) {
        this.desk = desk;
        this.registry = registry;
        this.clock = clock;
        this.started = clock.instant().getEpochSecond();
    }

    public List<Route> routes() {
        return List.of(
                Route.get("/v1/models", Route.Access.READ, this::models).withErrors(OpenAiRoutes::error),
                Route.post("/v1/chat/completions", Route.Access.QUERY, this::complete)
                        .withErrors(OpenAiRoutes::error));
    }

    private void models(Exchange exchange) {
        Stream<String> others = registry.knowledgeBases(exchange.caller()).stream()
                .filter(scope -> !scope.equals(exchange.scope()))
                .map(scope -> KB_PREFIX + scope.kb());
        exchange.respond(Map.of(
                "object",
                "list",
                "data",
                Stream.concat(Chat.MODELS.stream(), others)
                        .map(id -> new Model(id, "model", started, "sluice"))
                        .toList()));
    }

    private void complete(Exchange exchange) throws IOException {
        Request request = exchange.json(Request.class);
        String model = requireNonNullElse(request.model(), Chat.MODELS.getLast());
        if (model.startsWith(KB_PREFIX)) {
            exchange.enter(model.substring(KB_PREFIX.length()));
        }
        Chat chat = Chat.of(messages(request), request.stream());
        if (chat.message().isBlank()) {
            throw Refusals.invalid("`messages` must end with a message of the user that has text.");
        }
        Completion completion = new Completion(exchange, model, clock.instant());
        if (!request.stream()) {
            completion.whole(chat.answer(desk, exchange, null));
            return;
        }
        try {
            completion.end(
                    chat.answer(desk, exchange, completion::piece),
                    request.streamOptions() != null && request.streamOptions().includeUsage());
        } catch (SluiceException e) {
            completion.fail(e);
        }
    }

    private static List<Llm.Message> messages(Request request) {
        List<Llm.Message> messages = new ArrayList<>();
        List<@Nullable Message> given = request.messages() == null ? List.<@Nullable Message>of() : request.messages();
        for (Message message : given) {
            if (message == null || message.role() == null) {
                throw Chat.noRole();
            }
            messages.add(new Llm.Message(message.role(), text(message.content(), messages.size() == given.size() - 1)));
        }
        return messages;
    }

    /// An answer that passed over the question's picture would mislead. One further back must not end the chat.
    private static String text(@Nullable JsonNode content, boolean isQuestion) {
        if (content == null || content.isNull()) {
            return "";
        }
        if (content.isString()) {
            return content.stringValue();
        }
        Predicate<JsonNode> isText = part -> part.path("text").isString();
        if (!content.isArray() || (isQuestion && !content.valueStream().allMatch(isText))) {
            throw Refusals.invalid(
                    "A message's `content` must be a string, or a list of parts of the type `text`. Upload pictures and files as documents.");
        }
        return content.valueStream()
                .filter(isText)
                .map(part -> part.path("text").stringValue())
                .collect(Collectors.joining("\n"));
    }

    /// OpenAI has no 422.
    private static ErrorForm.Reply error(ErrorForm.Refusal refusal) {
        return new ErrorForm.Reply(
                refusal.status() == 422 ? 400 : refusal.status(), refusal.withError(Failure.of(refusal)));
    }
}
