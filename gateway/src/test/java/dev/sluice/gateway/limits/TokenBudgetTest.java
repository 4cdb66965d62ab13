package dev.sluice.gateway.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.TestingClock;
import dev.sluice.gateway.access.Registry;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TokenBudgetTest {
    private final TestingClock clock = new TestingClock();
    private final Registry registry = TestingClock.registry();

    @Test
    void spendingStopsWithinOneCallAndBeginsAgainTheNextUtcDay() {
        TokenBudget budget = node("a");
        budget.reserve(900, false).orElseThrow().settle(750);
        assertThat(IntStream.range(0, 50)
                        .parallel()
                        .filter(_ -> budget.reserve(100, false).isPresent())
                        .count())
                .isEqualTo(3);
        assertThat(budget.spent().tokens()).isEqualTo(1_050);

        clock.pass(Duration.ofHours(12).minusSeconds(1));
        assertThat(budget.reserve(1, false)).isEmpty();
        clock.pass(Duration.ofSeconds(1));
        assertThat(budget.reserve(1, false)).isPresent();
    }

    @Test
    void visitorsStopAtTheirOwnLimitAndOthersGoOn() {
        TokenBudget budget = node("a");
        budget.reserve(100, true).orElseThrow().settle(300);

        assertThat(budget.reserve(1, true)).isEmpty();
        assertThat(budget.reserve(1, false)).isPresent();
    }

    @Test
    void aRestartForgetsNeitherWhatWasSpentNorWhatWasReserved() {
        TokenBudget crashed = node("a");
        crashed.reserve(100, false).orElseThrow().settle(600);
        assertThat(crashed.reserve(400, false)).isPresent();

        await().until(() -> node("a").isSpent());
    }

    @Test
    void nodesShareOneBudgetAndNoticeOneThatIsGone() {
        TokenBudget one = node("a");
        TokenBudget other = node("b");
        one.reserve(1, false).orElseThrow().settle(600);
        await().until(() -> other.spent().tokens() == 600);

        assertThat(other.liveNodes()).isEqualTo(2);
        assertThat(IntStream.range(0, 9)
                        .filter(_ -> other.reserve(100, false).isPresent())
                        .count())
                .isEqualTo(2);
        clock.pass(Duration.ofMinutes(1));
        await().until(() -> {
            clock.pass(Duration.ofMinutes(1));
            return other.liveNodes() == 1;
        });
    }

    private TokenBudget node(String id) {
        return new TokenBudget(
                registry,
                id,
                Settings.of(Map.of("llm.daily-tokens", "1000", "llm.visitor-daily-tokens", "300")),
                clock);
    }
}
