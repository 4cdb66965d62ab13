package dev.sluice.query.answer;

import com.ibm.icu.lang.UScript;
import dev.sluice.core.Problem;
import dev.sluice.models.Llm;
import java.util.List;

/// @param text marks its sources as `[1]`
/// @param refused whether the text is the fixed reply for a question that the documents do not bear on
/// @param warnings what a model service failed to add
public record Answer(String text, Sources sources, boolean refused, Llm.Usage usage, List<Problem> warnings) {
    /// LightRAG's clients look for this.
    static final String NO_CONTEXT_MARK = "[no-context]";

    static Answer of(String text, Sources sources, List<Problem> warnings) {
        return new Answer(text, sources, false, Llm.Usage.NONE, warnings);
    }

    static Answer refusal(String question, List<Problem> warnings) {
        String reply = inLanguageOf(
                question,
                "I found nothing in the documents that answers this question.",
                "文档中没有找到能回答这个问题的内容。",
                "В документах не нашлось ответа на этот вопрос.");
        return new Answer(reply + " " + NO_CONTEXT_MARK, Sources.NONE, true, Llm.Usage.NONE, warnings);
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
