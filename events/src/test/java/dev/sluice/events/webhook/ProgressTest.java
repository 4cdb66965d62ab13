package dev.sluice.events.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressTest {

    /// With few events owed, nothing at all is repeated. With more than a commit can list, nothing is lost.
    @ParameterizedTest
    @CsvSource({"1, 0.05, true", "2, 0.1, true", "3, 0.01, true", "4, 0.6, false", "5, 0.9, false"})
    void acrossRestartsEveryEventIsDelivered(int seed, double refused, boolean once) {
        Random random = new Random(seed);
        List<Long> offsets = LongStream.range(0, 2_000)
                .filter(_ -> random.nextBoolean())
                .boxed()
                .toList();
        List<Long> delivered = new ArrayList<>();
        OffsetAndMetadata committed = null;
        for (int run = 0; run < 8; run++) {
            boolean last = run == 7;
            Progress progress = new Progress(committed);
            long from = committed == null ? 0 : committed.offset();
            long to = last ? Long.MAX_VALUE : random.nextInt(2_000);
            for (long offset : offsets) {
                if (offset >= from && offset < to && progress.read(offset) && (last || random.nextDouble() > refused)) {
                    delivered.add(offset);
                    progress.delivered(offset);
                }
            }
            committed = progress.toCommit();
        }
        assertThat(new TreeSet<>(delivered)).containsExactlyElementsOf(offsets);
        assertThat(committed.offset()).isEqualTo(offsets.getLast() + 1);
        if (once) {
            assertThat(delivered).doesNotHaveDuplicates();
        }
    }

    @Test
    void anOwedEventThatHasLeftTheTopicHoldsNothingBack() {
        Progress progress = new Progress(new OffsetAndMetadata(3, "3 5 9"));
        progress.reached(20);
        assertThat(progress.toCommit().offset()).isEqualTo(20);
    }
}
