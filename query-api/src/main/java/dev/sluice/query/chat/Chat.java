package dev.sluice.query.chat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.models.Llm;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Answerer;
import dev.sluice.query.answer.Question;
import dev.sluice.query.answer.Sources;
import dev.sluice.query.desk.Desk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A chat that ends with the user's message.
///
/// @param system the client's instructions to the model
public record Chat(String message, List<Llm.Message> history, String system) {
    /// The names that Sluice lists itself under. Any other is taken for it too.
    public static final List<String> MODELS = List.of("lightrag:latest", "sluice:latest");

    /// Open WebUI's requests for a chat's title or tags have this, and are no questions about the documents.
    private static final String HOUSEKEEPING = "<chat_history>";

    /// Its own retrieval wraps the question in a template, which opens as those requests do.
    private static final String TEMPLATE_START = "### Task:";

    private static final String TEMPLATE_END = "</context>";

    /// With no message but the system's, the chat's own is empty.
    public static Chat of(List<Llm.Message> messages, boolean streamed) {
        List<Llm.Message> turns = new ArrayList<>();
        StringJoiner system = new StringJoiner("\n");
        for (Llm.Message message : messages) {
            if (message.role().equals("system") || message.role().equals("developer")) {
                system.add(message.content());
            } else {
                turns.add(message);
            }
        }
        if (!turns.isEmpty() && !turns.getLast().role().equals("user")) {
            throw new SluiceException(ErrorCode.INVALID_REQUEST, "The last of `messages` must be the user's.");
        }
        String last = turns.isEmpty() ? "" : turns.removeLast().content();
        return new Chat(
                !streamed && last.contains(HOUSEKEEPING) ? "/bypass " + last : unwrapped(last),
                turns,
                system.toString());
    }

    public static SluiceException noRole() {
        return Refusals.invalid("Each of `messages` needs a `role`.");
    }

    /// The answer, with the sources that it cites at the end of its text, since chat clients show nothing else.
    ///
    /// @param pieces gets that text as it comes, if it is to be streamed
    public Answer answer(Desk desk, Exchange exchange, @Nullable Consumer<String> pieces) throws IOException {
        Question question = Prompts.question(message, history, system);
        Pieces listener = pieces == null ? null : new Pieces(pieces);
        Answer answer = desk.answer(exchange, question, listener);
        String sources = question.style().output() == Question.Output.ANSWER
                ? answer.sources().citedIn(answer.text())
                : "";
        if (listener != null) {
            listener.text(sources);
        }
        return new Answer(
                answer.text() + sources, answer.sources(), answer.refusal(), answer.usage(), answer.warnings());
    }

    /// A search for the template's words would bury the question's.
    private static String unwrapped(String message) {
        int end = message.startsWith(TEMPLATE_START) ? message.lastIndexOf(TEMPLATE_END) : -1;
        String question =
                end < 0 ? "" : message.substring(end + TEMPLATE_END.length()).replaceAll("</?user_query>", "");
        return question.isBlank() ? message : question;
    }

    private record Pieces(Consumer<String> to) implements Answerer.Listener {
        @Override
        public void sources(Sources sources) {}

        @Override
        public void text(String piece) {
            if (!piece.isEmpty()) {
                to.accept(piece);
            }
        }
    }
}
