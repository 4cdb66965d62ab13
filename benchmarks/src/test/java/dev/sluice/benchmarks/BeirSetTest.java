package dev.sluice.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BeirSetTest {
    private final BeirSet.Question question = new BeirSet.Question("?", Map.of("a", 2, "b", 1));

    @Test
    void ndcgDiscountsByRank() {
        assertThat(question.ndcg(List.of("a", "b", "x"), 10)).isEqualTo(1);
        // (1/log2(2) + 2/log2(4)) / (2/log2(2) + 1/log2(3))
        assertThat(question.ndcg(List.of("b", "x", "a"), 10)).isCloseTo(0.7602, within(0.0001));
    }

    @Test
    void recallCountsOnlyTheTop() {
        assertThat(question.recall(List.of("x", "b", "a"), 2)).isEqualTo(0.5);
    }
}
