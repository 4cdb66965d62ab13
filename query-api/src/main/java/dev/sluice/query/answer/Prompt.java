package dev.sluice.query.answer;

import dev.sluice.core.Texts;
import dev.sluice.models.Llm;
import dev.sluice.models.LlmTokens;
import dev.sluice.models.Untrusted;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What the LLM is sent for an answer.
final class Prompt {
    private static final int HISTORY_TOKENS = 4000;
    private static final int MESSAGE_CHARS = 3000;
    private static final String FROM_CONTEXT = """
            Answer the question from the context alone. If the context does not hold the answer, say so. \
            After each statement, cite the passages that support it by their numbers, as [1] or [1][2]. \
            Add no list of references.""";

    private Prompt() {}

    /// @param context null to have the LLM answer by itself
    static List<Llm.Message> of(Question question, @Nullable String context) {
        Question.Style style = question.style();
        StringJoiner system = new StringJoiner("\n");
        system.add(context == null ? "Answer the question." : FROM_CONTEXT);
        system.add("Answer in the language of the question.").add(Untrusted.RULE);
        if (!style.form().isBlank()) {
            system.add("Form of the answer: " + style.form());
        }
        if (!style.instructions().isBlank()) {
            system.add("Further instructions: " + style.instructions());
        }

        StringJoiner user = new StringJoiner("\n\n");
        if (context != null) {
            user.add("Context:\n" + Untrusted.block(context));
        }
        if (!question.history().isEmpty()) {
            user.add("Conversation so far:\n" + Untrusted.block(latest(question.history())));
        }
        user.add("Question: " + question.text());
        return List.of(new Llm.Message("system", system.toString()), new Llm.Message("user", user.toString()));
    }

    static String text(List<Llm.Message> messages) {
        return messages.stream().map(Llm.Message::content).collect(Collectors.joining("\n\n"));
    }

    private static String latest(List<Llm.Message> history) {
        Deque<String> lines = new ArrayDeque<>();
        int tokens = 0;
        for (Llm.Message message : history.reversed()) {
            String line = Texts.abridged(message.role() + ": " + message.content(), MESSAGE_CHARS);
            tokens += LlmTokens.count(line);
            if (tokens > HISTORY_TOKENS && !lines.isEmpty()) {
                break;
            }
            lines.addFirst(line);
        }
        return String.join("\n", lines);
    }
}
