package dev.sluice.query.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.models.LlmTokens;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.graph.Entity;
import dev.sluice.store.graph.Relation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContextTest {
    private static final Retrieval FOUND = new Retrieval(
            "Who?",
            List.of(),
            Optional.empty(),
            List.of(),
            IntStream.range(0, 40)
                    .mapToObj(n -> new Entity("Firm " + n, "organization", "It makes pumps.", 1, List.of(), Map.of()))
                    .toList(),
            IntStream.range(0, 40)
                    .mapToObj(n -> new Relation("Firm " + n, "Oslo", "seat", "它的总部在奥斯陆。", 1, List.of(), Map.of()))
                    .toList());

    @Test
    void eachBudgetOfTheGraphCutsItsOwnListFromTheEnd() {
        Retrieval fewEntities = Context.fit(FOUND, new Question.Tokens(50, 8000, 30_000));
        assertThat(FOUND.entities()).startsWith(fewEntities.entities().toArray(Entity[]::new));
        assertThat(fewEntities.entities()).hasSizeBetween(3, 5);
        assertThat(fewEntities.relations()).isEqualTo(FOUND.relations());

        Retrieval noRelations = Context.fit(FOUND, new Question.Tokens(6000, 1, 30_000));
        assertThat(noRelations.entities()).isEqualTo(FOUND.entities());
        assertThat(noRelations.relations()).isEmpty();
    }

    @Test
    void theTextNeverPassesTheTotalAndUsesMostOfIt() {
        for (int total = 1; total < 900; total += 7) {
            String text = Context.text(Context.fit(FOUND, new Question.Tokens(6000, 8000, total)), Sources.NONE);
            assertThat(LlmTokens.count(text)).isBetween(total - 40, total);
        }
    }
}
