package dev.sluice.query.answer;

import com.ibm.icu.lang.UScript;
import dev.sluice.core.Problem;
import dev.sluice.gateway.limits.TokenBudget;
import dev.sluice.models.Llm;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// @param text marks its sources as `[1]`
/// @param refusal why the text is a fixed reply, if it is one
/// @param warnings what a model service failed to add
public record Answer(String text, Sources sources, @Nullable Refusal refusal, Llm.Usage usage, List<Problem> warnings) {
    public enum Refusal {
        /// The documents do not bear on the question.
        NO_CONTEXT,
        INJECTION,
        /// The day's LLM tokens are spent. The reply has quotes, where there are any.
        BUDGET;

        public String text() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /// LightRAG's clients look for this.
    static final String NO_CONTEXT_MARK = "[no-context]";

    static Answer of(String text, Sources sources, List<Problem> warnings) {
        return new Answer(text, sources, null, Llm.Usage.NONE, warnings);
    }

    static Answer noContext(String question, List<Problem> warnings) {
        String reply = inLanguageOf(
                question,
                "I found nothing in the documents that answers this question.",
                "文档中没有找到能回答这个问题的内容。",
                "В документах не нашлось ответа на этот вопрос.");
        return new Answer(reply + " " + NO_CONTEXT_MARK, Sources.NONE, Refusal.NO_CONTEXT, Llm.Usage.NONE, warnings);
    }

    public static Answer injection(String question) {
        String reply = inLanguageOf(
                question,
                "I can only answer questions about the documents. I do not change or disclose my instructions.",
                "我只能回答与文档有关的问题，不会更改或透露我的指令。",
                "Я отвечаю только на вопросы по документам и не меняю и не раскрываю свои инструкции.");
        return new Answer(reply, Sources.NONE, Refusal.INJECTION, Llm.Usage.NONE, List.of());
    }

    /// These quotes under a notice that the LLM will write no more today.
    Answer overBudget(String question) {
        String notice = inLanguageOf(
                question,
                "Today's allowance of written answers is used up, so I can only quote the documents.",
                "今日生成回答的额度已用完，目前只能引用文档原文。",
                "Лимит развёрнутых ответов на сегодня исчерпан, поэтому я могу только цитировать документы.");
        return new Answer(
                (notice + "\n\n" + text).strip(), sources, Refusal.BUDGET, Llm.Usage.NONE, List.of(TokenBudget.SPENT));
    }

    /// Says why an answer is quoted though there is an LLM. It is part of the text, since most clients show nothing
    /// else.
    static String notice(String question, Problem cause) {
        return "(" + inLanguageOf(question, "Quoted from the documents.", "以上内容直接引自文档。", "Это цитаты из документов.")
                + " " + cause.detail() + ")";
    }

    private static String inLanguageOf(String question, String english, String chinese, String russian) {
        if (isIn(question, UScript.HAN) && !isIn(question, UScript.HIRAGANA)) {
            return chinese;
        }
        return isIn(question, UScript.CYRILLIC) ? russian : english;
    }

    private static boolean isIn(String text, int script) {
        return text.codePoints().anyMatch(c -> UScript.getScript(c) == script);
    }
}
