package dev.sluice.processor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.records.Format;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrivalsTest {
    private static final int SECONDS = 3_600;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theOldestIsNeverTakenForYoungerNorForMuchOlder(long seed) {
        Random random = new Random(seed);
        Arrivals arrivals = new Arrivals();
        List<Instant> waiting = new ArrayList<>();
        for (int second = 0; second < SECONDS || !waiting.isEmpty(); second++) {
            if (second < SECONDS && random.nextInt(3) > 0) {
                waiting.add(Instant.ofEpochSecond(second));
                arrivals.add(waiting.getLast());
            } else if (!waiting.isEmpty()) {
                arrivals.remove(waiting.remove(random.nextInt(Math.min(waiting.size(), 20))));
            }
            arrivals = Format.read(Format.write(arrivals), Arrivals.class);

            assertThat(arrivals.files()).hasSizeLessThanOrEqualTo(Arrivals.MAX_STRETCHES);
            if (waiting.isEmpty()) {
                assertThat(arrivals.oldest()).isNull();
            } else {
                assertThat(arrivals.oldest())
                        .isBetween(waiting.getFirst().minusSeconds(SECONDS / 10), waiting.getFirst());
            }
        }
    }
}
