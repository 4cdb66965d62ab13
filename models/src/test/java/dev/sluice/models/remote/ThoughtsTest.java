package dev.sluice.models.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThoughtsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <think>Hm, a < b.</think>  Oslo is it.  | Oslo is it.
            ' <thinking>Hm.</thinking> Oslo'        | Oslo
            <think>Never done                       | ''
            <thing> is a tag                        | <thing> is a tag
            <th                                     | <th
            Write <think>x</think> for that         | Write <think>x</think> for that
            """)
    void theAnswerIsTheSameWhereverTheReplyIsCut(String reply, String answer) {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Thoughts thoughts = new Thoughts(false);
            StringBuilder given = new StringBuilder();
            for (int at = 0; at < reply.length(); ) {
                int end = Math.min(reply.length(), at + random.nextInt(6));
                given.append(thoughts.add(reply.substring(at, end)));
                at = end;
            }
            assertThat(given + thoughts.end()).isEqualTo(answer).isEqualTo(thoughts.answer());
        }
    }
}
