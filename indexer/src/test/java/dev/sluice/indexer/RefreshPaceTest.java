package dev.sluice.indexer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefreshPaceTest {
    private static final long MILLISECOND = 1_000_000;

    private long now;
    private final RefreshPace pace = new RefreshPace(() -> now);

    @Test
    void afterAQuietSpellAWriteShowsAtOnce() {
        assertThat(pace.isDue()).isFalse();
        pace.wrote(RefreshPace.Urgency.SOON);
        assertThat(pace.isDue()).isTrue();
    }

    @Test
    void underLoadRefreshesTakeASmallShareOfTheTime() {
        int refreshes = writeFor(60_000, 10);

        assertThat(refreshes).isBetween(60, 200);
    }

    @Test
    void slowRefreshesStillComeEverySecondAndADeleteNeverWaits() {
        assertThat(writeFor(60_000, 200)).isGreaterThanOrEqualTo(50);
        pace.refresh(() -> now += 200 * MILLISECOND);

        pace.wrote(RefreshPace.Urgency.SOON);
        assertThat(pace.isDue()).isFalse();
        pace.wrote(RefreshPace.Urgency.NOW);
        pace.wrote(RefreshPace.Urgency.LATER);
        assertThat(pace.isDue()).isTrue();
    }

    @Test
    void underLoadAFewSingleUploadsShowSoonerButNotAStreamOfThem() {
        writeFor(10_000, 200);
        pace.refresh(() -> now += 200 * MILLISECOND);
        pace.wrote(RefreshPace.Urgency.SOON);
        now += 400 * MILLISECOND;
        assertThat(pace.isDue()).isFalse();

        pace.wroteWatched();
        assertThat(pace.isDue()).isTrue();

        IntStream.range(0, 100).forEach(_ -> pace.wroteWatched());
        assertThat(pace.isDue()).isFalse();
    }

    private int writeFor(int millis, int costMillis) {
        int refreshes = 0;
        for (; now < millis * MILLISECOND; now += MILLISECOND) {
            pace.wrote(RefreshPace.Urgency.SOON);
            if (pace.isDue()) {
                pace.refresh(() -> now += costMillis * MILLISECOND);
                refreshes++;
            }
        }
        return refreshes;
    }
}
