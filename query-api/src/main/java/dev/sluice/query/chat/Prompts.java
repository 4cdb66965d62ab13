package dev.sluice.query.chat;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.models.Llm;
import dev.sluice.query.answer.Question;
import dev.sluice.query.retrieval.Mode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the mode from the start of a message, as LightRAG does: `/local`, `/mixcontext`, `/naive[Be brief]`.
final class Prompts {
    private static final Pattern PREFIX = Pattern.compile(
            "/(naive|local|global|hybrid|mix|bypass)?(context)?(?:\\[([^\\]]*+)]\\s*+|\\s++|$)",
            Pattern.CASE_INSENSITIVE);

    private Prompts() {}

    /// @param system the client's instructions to the model
    static Question question(String message, List<Llm.Message> history, String system) {
        String text = message.strip();
        Matcher prefix = PREFIX.matcher(text);
        boolean prefixed =
                prefix.lookingAt() && (prefix.group(1) != null || prefix.group(2) != null || prefix.group(3) != null);
        String mode = prefixed ? requireNonNullElse(prefix.group(1), "mix").toUpperCase(Locale.ROOT) : "MIX";
        String own = prefixed ? requireNonNullElse(prefix.group(3), "") : "";
        Question.Output output = prefixed && prefix.group(2) != null ? Question.Output.CONTEXT : Question.Output.ANSWER;
        return new Question(
                Question.checked(prefixed ? text.substring(prefix.end()) : text, 1),
                history.stream().map(Prompts::withoutPrefix).toList(),
                mode.equals("BYPASS") ? null : Question.Search.DEFAULT.in(Mode.valueOf(mode)),
                new Question.Style(output, "", (system + "\n" + own).strip()));
    }

    private static Llm.Message withoutPrefix(Llm.Message message) {
        Matcher prefix = PREFIX.matcher(message.content());
        return prefix.lookingAt()
                ? new Llm.Message(message.role(), message.content().substring(prefix.end()))
                : message;
    }
}
