package dev.sluice.gateway.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Address;
import dev.sluice.gateway.TestingClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VisitorsTest {
    private final TestingClock clock = new TestingClock();
    private final Caches caches = new Caches(clock);
    private int nodes = 1;
    private final Visitors visitors =
            new Visitors(Settings.of(Map.of()), new Rates(caches, () -> nodes, clock), caches);

    @Test
    void anAddressHasTwelveRequestsAMinute() {
        String session = ask(at(0, 1), "").id();
        clock.pass(Duration.ofSeconds(45));
        repeat(11, _ -> ask(at(0, 1), session));

        assertThatThrownBy(() -> ask(at(0, 1), session))
                .hasMessageContaining("12 a minute (rate.visitor-ip)")
                .isInstanceOfSatisfying(
                        SluiceException.class,
                        refusal -> assertThat(refusal.retryAfter()).isEqualTo(Duration.ofSeconds(15)));
        clock.pass(Duration.ofSeconds(15));
        assertThat(ask(at(0, 1), session).id()).isEqualTo(session);
    }

    @Test
    void aSessionHasTwentyFromWhereverItAsks() {
        String session = ask(at(0, 1), "").id();
        repeat(19, n -> ask(at(n, 2), session));

        assertThatThrownBy(() -> ask(at(99, 1), session)).hasMessageContaining("rate.visitor-session");
    }

    @Test
    void aSubnetHasSixtyAndAllHaveThreeHundred() {
        repeat(60, n -> ask(at(0, n), ""));
        assertThatThrownBy(() -> ask(at(0, 99), "")).hasMessageContaining("rate.visitor-subnet");

        repeat(240, n -> ask(at(n + 1, 1), ""));
        assertThatThrownBy(() -> ask(at(999, 1), "")).hasMessageContaining("rate.visitor-total");
    }

    @Test
    void anAddressThatFloodsCostsTheOthersNothing() {
        repeat(5_000, _ -> tryToAsk(at(0, 1), "guess"));

        assertThat(tryToAsk(at(0, 2), "")).isTrue();
    }

    @Test
    void ratesAreDividedAmongTheLiveNodes() {
        nodes = 3;
        String session = ask(at(0, 1), "").id();

        assertThat(IntStream.range(0, 12)
                        .filter(_ -> tryToAsk(at(0, 1), session))
                        .count())
                .isEqualTo(3);
    }

    @Test
    void threeAskAtOnceFromAnAddressAndTwentyInAll() {
        List<Visitors.Visit> open = new ArrayList<>();
        repeat(3, _ -> open.add(visitors.admit(at(0, 1), "")));
        assertThatThrownBy(() -> ask(at(0, 1), "")).hasMessageContaining("3 questions at once");

        repeat(17, n -> open.add(visitors.admit(at(1, n), "")));
        assertThatThrownBy(() -> ask(at(2, 1), "")).hasMessageContaining("20 questions at once");
        open.getFirst().close();
        assertThat(tryToAsk(at(0, 1), "")).isTrue();
    }

    @Test
    void anAddressBeginsTenSessionsAMinuteAndHoldsThirty() {
        for (int minute = 0; minute < 3; minute++) {
            repeat(10, _ -> ask(at(0, 1), ""));
            assertThatThrownBy(() -> ask(at(0, 1), ""))
                    .hasMessageContaining(minute < 2 ? "new sessions" : "30 sessions");
            clock.pass(Duration.ofMinutes(1));
        }
        assertThat(tryToAsk(at(0, 1), "")).isFalse();

        clock.pass(Duration.ofMinutes(27));
        assertThat(tryToAsk(at(0, 1), "")).isTrue();
    }

    @Test
    void aSessionKeepsTwentyMessagesForThirtyMinutesAndOnlyAnIssuedIdCounts() {
        Session session = ask(at(0, 1), "chosen-by-the-visitor");
        assertThat(session.id()).isNotEqualTo("chosen-by-the-visitor");
        repeat(11, n -> session.remember("question " + n, "answer"));

        clock.pass(Duration.ofMinutes(29));
        assertThat(ask(at(0, 1), session.id()).history())
                .hasSize(10)
                .first()
                .extracting(Session.Turn::question)
                .isEqualTo("question 1");
        clock.pass(Duration.ofMinutes(30));
        assertThat(ask(at(0, 1), session.id()).history()).isEmpty();
    }

    @Test
    void theSameQuestionWaitsFiveSeconds() {
        visitors.refuseRepeat(at(0, 1), "Why?");
        visitors.refuseRepeat(at(0, 2), "Why?");
        clock.pass(Duration.ofSeconds(4));
        assertThatThrownBy(() -> visitors.refuseRepeat(at(0, 1), "why? ")).hasMessageContaining("same question");

        clock.pass(Duration.ofSeconds(1));
        visitors.refuseRepeat(at(0, 1), "Why?");
    }

    @Test
    void everyMapHasACapAndEmptiesInTime() {
        Visitors generous = new Visitors(
                Settings.of(Map.of("rate.visitor-total", "1000000")), new Rates(caches, () -> 1, clock), caches);
        repeat(3 * Caches.MAX_KEYS, n -> {
            generous.admit(at(n, 1), "session " + n).close();
            generous.refuseRepeat(at(n, 1), "Why?");
        });
        await().untilAsserted(() -> assertThat(sizes())
                .allMatch(size -> size <= Caches.MAX_KEYS)
                .filteredOn(size -> size == Caches.MAX_KEYS)
                .hasSize(7));

        clock.pass(Visitors.SESSION_TIME.plusSeconds(1));
        await().untilAsserted(() -> assertThat(sizes()).containsOnly(0L));
    }

    private List<Long> sizes() {
        return caches.describe().values().stream()
                .map(figures -> figures.get("size"))
                .toList();
    }

    private Session ask(Address address, String session) {
        try (Visitors.Visit visit = visitors.admit(address, session)) {
            return visit.session();
        }
    }

    private boolean tryToAsk(Address address, String session) {
        try {
            ask(address, session);
            return true;
        } catch (SluiceException e) {
            return false;
        }
    }

    private static Address at(int subnet, int host) {
        return new Address(subnet + "." + host, subnet + "/24");
    }

    private static void repeat(int times, IntConsumer action) {
        IntStream.range(0, times).forEach(action);
    }
}
