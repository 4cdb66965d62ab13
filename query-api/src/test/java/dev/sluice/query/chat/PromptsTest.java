package dev.sluice.query.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.query.answer.Question;
import dev.sluice.query.retrieval.Mode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Why?                    | MIX    | ANSWER  | ''       | Why?
            /local Why?             | LOCAL  | ANSWER  | ''       | Why?
            /context Why?           | MIX    | CONTEXT | ''       | Why?
            /naivecontext Why?      | NAIVE  | CONTEXT | ''       | Why?
            /global[Be brief] Why?  | GLOBAL | ANSWER  | Be brief | Why?
            /[Be brief] Why?        | MIX    | ANSWER  | Be brief | Why?
            /bypass Why?            |        | ANSWER  | ''       | Why?
            /local/bin is what?     | MIX    | ANSWER  | ''       | /local/bin is what?
            / means what?           | MIX    | ANSWER  | ''       | / means what?
            """)
    void aPrefixChoosesTheMode(String message, Mode mode, Question.Output output, String instructions, String text) {
        Question question = Prompts.question(message, List.of(), "");

        assertThat(question.search() == null ? null : question.search().mode()).isEqualTo(mode);
        assertThat(question.style()).isEqualTo(new Question.Style(output, "", instructions));
        assertThat(question.text()).isEqualTo(text);
    }
}
