package dev.sluice.query.desk;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.limits.Session;
import dev.sluice.models.Llm;
import dev.sluice.query.answer.Question;
import java.util.List;
import java.util.stream.Stream;

/// A visitor may ask a short question, and steer nothing else.
final class VisitorRules {
    static final int LONGEST = 500;

    private VisitorRules() {}

    /// The question with its session's history, since one that a visitor wrote could say anything.
    static Question admit(Question asked, Session session) {
        int length = asked.text().codePointCount(0, asked.text().length());
        if (length > LONGEST) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "A visitor's question may have " + LONGEST + " characters, and this has " + length
                            + ". Shorten it.");
        }
        Question.Search search = asked.search();
        if (search == null) {
            throw Refusals.notForVisitors("mode `bypass`");
        }
        Question.Search usual = Question.Search.DEFAULT;
        if (asked.style().output() != Question.Output.ANSWER
                || !asked.style().instructions().isBlank()) {
            throw Refusals.notForVisitors("`user_prompt`, `only_need_prompt` or `only_need_context`");
        }
        if (search.topK() > usual.topK()
                || search.chunkTopK() > Math.max(usual.chunkTopK(), search.topK())
                || search.tokens().entities() > usual.tokens().entities()
                || search.tokens().relations() > usual.tokens().relations()
                || search.tokens().total() > usual.tokens().total()) {
            throw Refusals.notForVisitors("budgets or counts above the defaults");
        }
        List<Llm.Message> history = session.history().stream()
                .flatMap(turn -> Stream.of(
                        new Llm.Message("user", turn.question()), new Llm.Message("assistant", turn.answer())))
                .toList();
        // `response_type` and keywords are free text that would reach the prompt or the search unchecked.
        Question.Search plain = new Question.Search(
                search.mode(),
                search.filter(),
                search.topK(),
                Math.min(search.chunkTopK(), usual.chunkTopK()),
                List.of(),
                List.of(),
                search.rerank(),
                search.tokens());
        return new Question(asked.text(), history, plain, Question.Style.DEFAULT);
    }
}
