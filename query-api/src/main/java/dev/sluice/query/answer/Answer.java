package dev.sluice.query.answer;

import com.ibm.icu.lang.UScript;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.Passage;
import java.util.List;
import java.util.StringJoiner;

/// @param text quotations, each with the number of its source as `[1]`
/// @param refused whether the text is the fixed reply for a question that the documents do not bear on
public record Answer(String text, Sources sources, boolean refused) {
    /// All the retrieved passages, whole, for a caller who has an LLM of its own.
    public static Answer context(Retrieval retrieval) {
        if (retrieval.hits().isEmpty()) {
            return refusal(retrieval.question());
        }
        Sources sources = Sources.of(retrieval);
        StringJoiner text = new StringJoiner("\n\n");
        for (Retrieval.Hit hit : retrieval.hits()) {
            Passage passage = hit.passage();
            String page = passage.chunk().page() == null
                    ? ""
                    : ", page " + passage.chunk().page();
            text.add("[" + sources.numberOf(passage) + "] "
                    + passage.document().shown().label().path() + page + "\n"
                    + passage.chunk().inContext());
        }
        return new Answer(text.toString(), sources, false);
    }

    /// The mark at the end is the one that LightRAG's clients look for.
    static Answer refusal(String question) {
        String reply = "I found nothing in the documents that answers this question.";
        if (isIn(question, UScript.HAN) && !isIn(question, UScript.HIRAGANA)) {
            reply = "文档中没有找到能回答这个问题的内容。";
        } else if (isIn(question, UScript.CYRILLIC)) {
            reply = "В документах не нашлось ответа на этот вопрос.";
        }
        return new Answer(reply + " [no-context]", new Sources(List.of()), true);
    }

    private static boolean isIn(String text, int script) {
        return text.codePoints().anyMatch(c -> UScript.getScript(c) == script);
    }
}
