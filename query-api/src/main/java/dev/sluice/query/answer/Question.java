package dev.sluice.query.answer;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.models.Llm;
import dev.sluice.query.retrieval.Mode;
import dev.sluice.store.Filter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a caller asks, and how.
///
/// @param history the conversation so far, oldest first
/// @param search null to ask the LLM alone
public record Question(
        String text, List<Llm.Message> history, @Nullable Search search, Style style) {
    private static final int LONGEST = 65_536;

    /// With no history, and in the usual style.
    public static Question of(String text, Search search) {
        return new Question(text, List.of(), search, Style.DEFAULT);
    }

    /// The text without the space around it, or a refusal. Two characters are a whole word in Chinese, so an ideograph
    /// counts twice towards the shortest question.
    public static String checked(@Nullable String text, int shortest) {
        String question = requireNonNullElse(text, "").strip();
        long length = question.codePoints().count();
        if (length > LONGEST
                || length
                                + question.codePoints()
                                        .filter(Character::isIdeographic)
                                        .count()
                        < shortest) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "A `query` must have " + shortest + " to " + LONGEST + " characters, and this has " + length + ".");
        }
        return question;
    }

    /// @param topK the most entities, and the most relations
    /// @param themes and `names` are searched for beside the question's own words
    public record Search(
            Mode mode,
            Filter filter,
            int topK,
            int chunkTopK,
            List<String> themes,
            List<String> names,
            boolean rerank,
            Tokens tokens) {
        public static final Search DEFAULT =
                new Search(Mode.MIX, Filter.NONE, 40, 20, List.of(), List.of(), true, new Tokens(6000, 8000, 30_000));

        /// For a caller that reads passages only, and as many as it asks for. The modes that go by the graph find
        /// theirs through its entities.
        public static Search passages(Mode mode, Filter filter, int count) {
            return new Search(
                    mode,
                    filter,
                    mode == Mode.MIX ? 1 : DEFAULT.topK(),
                    count,
                    List.of(),
                    List.of(),
                    true,
                    new Tokens(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE));
        }

        public Search within(Filter other) {
            return new Search(mode, other, topK, chunkTopK, themes, names, rerank, tokens);
        }

        public Search in(Mode other) {
            return new Search(other, filter, topK, chunkTopK, themes, names, rerank, tokens);
        }
    }

    /// Budgets for the context.
    public record Tokens(int entities, int relations, int total) {}

    /// @param form such as `Bullet Points`, or empty
    /// @param instructions the caller's own to the LLM, or empty
    public record Style(Output output, String form, String instructions) {
        public static final Style DEFAULT = new Style(Output.ANSWER, "", "");
    }

    public enum Output {
        ANSWER,
        /// What an LLM would be given to answer from.
        CONTEXT,
        /// All that an LLM would be sent.
        PROMPT
    }
}
