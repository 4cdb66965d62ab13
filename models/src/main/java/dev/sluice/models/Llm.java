package dev.sluice.models;

import dev.sluice.core.Scope;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A language model. Every call that Sluice makes goes through [#complete], so a wrapper sees all that is spent.
/// Thread-safe.
public interface Llm {
    enum Purpose {
        /// Someone waits for it, so it goes first, and is streamed.
        ANSWER,
        EXTRACTION
    }

    /// @param role `system`, `user` or `assistant`
    record Message(String role, String content) {}

    /// @param scope on whose behalf it is made
    /// @param maxTokens the longest reply, reasoning included
    /// @param schema the JSON Schema that the reply should follow; not every service enforces it
    record Request(
            Scope scope,
            Purpose purpose,
            List<Message> messages,
            int maxTokens,
            @Nullable JsonNode schema) {
        private static final int TOKENS_AROUND_A_MESSAGE = 4;

        /// An estimate, since only the service knows its tokenizer.
        public int promptTokens() {
            return messages.stream()
                            .mapToInt(message -> LlmTokens.count(message.content()) + TOKENS_AROUND_A_MESSAGE)
                            .sum()
                    + (schema == null ? 0 : LlmTokens.count(schema.toString()));
        }
    }

    /// As the service counts, or estimated where it does not say.
    record Usage(int promptTokens, int completionTokens) {
        public static final Usage NONE = new Usage(0, 0);

        public int totalTokens() {
            return promptTokens + completionTokens;
        }
    }

    /// @param text without the model's reasoning
    /// @param cutOff whether the model was stopped before its end
    record Reply(String text, boolean cutOff, Usage usage) {}

    /// Calls the model. A failure that may pass is retried a few times, unless some text has been given out.
    ///
    /// @param pieces gets the text as it comes. The call is cancelled if this throws, or if the calling virtual
    ///     thread is interrupted
    /// @throws ModelException which says what the call had spent
    Reply complete(Request request, Consumer<String> pieces);
}
