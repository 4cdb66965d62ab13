package dev.sluice.query;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.Refusals;
import dev.sluice.models.Llm;
import dev.sluice.query.answer.Question;
import dev.sluice.query.answer.Sources;
import dev.sluice.query.retrieval.Mode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// The body of the three query routes, checked as it is read.
record QueryRequest(Question question, Fields fields, long startNanos) {
    private static final int SHORTEST = 3;
    private static final int MOST_RESULTS = 1000;
    private static final int MOST_KEYWORD_CHARS = 4000;

    /// The modes of retrieval, and one without.
    private enum ModeName {
        NAIVE,
        LOCAL,
        GLOBAL,
        HYBRID,
        MIX,
        BYPASS
    }

    /// The JSON as it comes.
    record Fields(
            @Nullable String query,
            @Nullable String mode,
            @Nullable JsonNode filter,
            @Nullable Integer topK,
            @Nullable Integer chunkTopK,
            @Nullable Integer maxEntityTokens,
            @Nullable Integer maxRelationTokens,
            @Nullable Integer maxTotalTokens,
            @Nullable List<@Nullable String> hlKeywords,
            @Nullable List<@Nullable String> llKeywords,
            @Nullable List<@Nullable Turn> conversationHistory,
            @Nullable String responseType,
            @Nullable String userPrompt,
            @Nullable Boolean enableRerank,
            boolean onlyNeedContext,
            boolean onlyNeedPrompt,
            @Nullable Boolean includeReferences,
            boolean includeChunkContent,
            boolean includeProgress,
            @Nullable Boolean stream) {}

    record Turn(@Nullable String role, @Nullable String content) {}

    static QueryRequest read(Exchange exchange) throws IOException {
        Fields fields = exchange.json(Fields.class);
        long start = System.nanoTime();
        String text = Question.checked(fields.query(), SHORTEST);
        ModeName mode = Params.choice("mode", requireNonNullElse(fields.mode(), "mix"), ModeName.class);
        Question.Output output = fields.onlyNeedPrompt()
                ? Question.Output.PROMPT
                : fields.onlyNeedContext() ? Question.Output.CONTEXT : Question.Output.ANSWER;
        Question.Style style = new Question.Style(
                output, requireNonNullElse(fields.responseType(), ""), requireNonNullElse(fields.userPrompt(), ""));
        Question.Search search = mode == ModeName.BYPASS ? null : search(Mode.valueOf(mode.name()), fields);
        if (fields.includeChunkContent() && exchange.caller().isVisitor()) {
            throw Refusals.notForVisitors("`include_chunk_content`");
        }
        return new QueryRequest(new Question(text, history(fields), search, style), fields, start);
    }

    boolean wantsReferences() {
        return requireNonNullElse(fields.includeReferences(), true);
    }

    List<QueryJson.Reference> references(Sources sources) {
        return QueryJson.Reference.of(sources, fields.includeChunkContent());
    }

    double secondsTaken() {
        return Duration.ofNanos(System.nanoTime() - startNanos).toMillis() / 1000.0;
    }

    /// A `top_k` given alone bounds the chunks too.
    private static Question.Search search(Mode mode, Fields fields) {
        Question.Search usual = Question.Search.DEFAULT;
        int topK = count("top_k", fields.topK(), usual.topK(), MOST_RESULTS);
        return new Question.Search(
                mode,
                FilterJson.read(fields.filter()),
                topK,
                count(
                        "chunk_top_k",
                        fields.chunkTopK(),
                        fields.topK() == null ? usual.chunkTopK() : topK,
                        MOST_RESULTS),
                keywords("hl_keywords", fields.hlKeywords()),
                keywords("ll_keywords", fields.llKeywords()),
                requireNonNullElse(fields.enableRerank(), usual.rerank()),
                new Question.Tokens(
                        count(
                                "max_entity_tokens",
                                fields.maxEntityTokens(),
                                usual.tokens().entities(),
                                Integer.MAX_VALUE),
                        count(
                                "max_relation_tokens",
                                fields.maxRelationTokens(),
                                usual.tokens().relations(),
                                Integer.MAX_VALUE),
                        count(
                                "max_total_tokens",
                                fields.maxTotalTokens(),
                                usual.tokens().total(),
                                Integer.MAX_VALUE)));
    }

    private static List<String> keywords(String name, @Nullable List<@Nullable String> given) {
        List<String> keywords = given == null
                ? List.of()
                : given.stream()
                        .filter(Objects::nonNull)
                        .filter(word -> !word.isBlank())
                        .toList();
        Refusals.require(
                String.join("", keywords).length() <= MOST_KEYWORD_CHARS,
                "`" + name + "` may have " + MOST_KEYWORD_CHARS + " characters in all.");
        return keywords;
    }

    private static List<Llm.Message> history(Fields fields) {
        List<Llm.Message> history = new ArrayList<>();
        if (fields.conversationHistory() != null) {
            for (Turn turn : fields.conversationHistory()) {
                if (turn == null || turn.role() == null || turn.role().isBlank()) {
                    throw Refusals.invalid(
                            "Each item of `conversation_history` needs a `role`, such as `user` or `assistant`.");
                }
                history.add(new Llm.Message(
                        turn.role().strip().toLowerCase(Locale.ROOT), requireNonNullElse(turn.content(), "")));
            }
        }
        return history;
    }

    private static int count(String name, @Nullable Integer value, int fallback, int most) {
        Refusals.require(
                value == null || (value >= 1 && value <= most), "`" + name + "` must be from 1 to " + most + ".");
        return requireNonNullElse(value, fallback);
    }
}
