package dev.sluice.processor.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.records.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressTest {
    @Test
    void theCommitStopsAtTheFirstOpenJob() {
        Progress progress = new Progress(null);
        CompletableFuture<Void> slow = new CompletableFuture<>();
        progress.read(3, 2, _ -> CompletableFuture.completedFuture(null));
        progress.read(5, 2, task -> task == 1 ? slow : CompletableFuture.completedFuture(null));
        progress.read(9, 1, _ -> CompletableFuture.completedFuture(null));

        assertThat(progress.commit()).isEqualTo(new OffsetAndMetadata(5, "5 0.1"));
        slow.complete(null);
        assertThat(progress.commit()).isEqualTo(new OffsetAndMetadata(10));
    }

    @Test
    void anOpenJobThatHasLeftTheTopicDoesNotHoldTheCommitBack() {
        Progress progress = new Progress(new OffsetAndMetadata(5, "2 0.1"));

        progress.read(9, 1, _ -> CompletableFuture.completedFuture(null));

        assertThat(progress.commit()).isEqualTo(new OffsetAndMetadata(10));
    }

    @Test
    void metadataFromAnotherToolIsIgnored() {
        List<Integer> started = new ArrayList<>();

        new Progress(new OffsetAndMetadata(7, "reset by hand"))
                .read(7, 2, task -> CompletableFuture.completedFuture(started.add(task)));

        assertThat(started).containsExactly(0, 1);
    }

    /// With many open tasks the metadata is cut short, and a restart may repeat some. It may never lose one.
    @ParameterizedTest
    @CsvSource({"1, 40", "2, 40", "3, 40", "4, 900", "5, 900"})
    void restartsLoseNoTaskAndRepeatNoneThatTheMetadataHolds(long seed, int jobs) {
        Random random = new Random(seed);
        NavigableMap<Long, Integer> log = new TreeMap<>();
        for (long offset = 0; log.size() < jobs; offset += 1 + random.nextInt(3)) {
            log.put(offset, 1 + random.nextInt(Job.MAX_TASKS));
        }
        Map<String, Integer> runs = new HashMap<>();
        OffsetAndMetadata committed = new OffsetAndMetadata(0);
        while (committed.offset() <= log.lastKey()) {
            Progress progress = new Progress(committed);
            log.tailMap(committed.offset()).entrySet().stream()
                    .limit(random.nextInt(jobs))
                    .forEach(job -> progress.read(
                            job.getKey(),
                            job.getValue(),
                            task -> random.nextInt(3) == 0
                                    ? new CompletableFuture<>()
                                    : CompletableFuture.completedFuture(
                                            runs.merge(job.getKey() + "." + task, 1, Integer::sum))));
            committed = progress.commit();
            assertThat(committed.metadata()).hasSizeLessThanOrEqualTo(4_096);
        }

        assertThat(runs)
                .hasSize(log.values().stream().mapToInt(Integer::intValue).sum());
        if (jobs <= 40) {
            assertThat(runs.values()).containsOnly(1);
        }
    }
}
