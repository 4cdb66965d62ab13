package dev.sluice.gateway.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.gateway.TestingClock;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.Rates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AuditTest {
    private final TestingClock clock = new TestingClock();
    private final List<AuditEntry> written = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean kafkaIsUp;
    private final Audit audit = new Audit(this::append, new Rates(new Caches(clock), () -> 1, clock), clock);

    @AfterEach
    void close() {
        audit.close();
    }

    @Test
    void whileKafkaIsDownEntriesAreBufferedWithinACap() {
        int sent = 2 * Audit.MAX_BUFFERED;
        IntStream.range(0, sent).forEach(n -> audit.record(entry(AuditEntry.Kind.QUESTION, n)));
        assertThat(sent - audit.dropped()).isBetween((long) Audit.MAX_BUFFERED, Audit.MAX_BUFFERED * 11L / 10);

        kafkaIsUp = true;
        await().atMost(Duration.ofMinutes(1)).until(() -> written.size() == sent - audit.dropped());
        assertThat(written.getFirst().requestId()).isEqualTo("0");
    }

    @Test
    void aFloodOfRefusalsLeavesRoomForTheRest() {
        IntStream.range(0, 2 * Audit.MAX_BUFFERED).forEach(n -> audit.record(entry(AuditEntry.Kind.REFUSAL, n)));
        audit.record(entry(AuditEntry.Kind.ADMIN, 0));

        kafkaIsUp = true;
        await().atMost(Duration.ofMinutes(1)).until(() -> written.size() == Audit.REFUSALS_A_MINUTE + 1);
        assertThat(written.getLast().kind()).isEqualTo(AuditEntry.Kind.ADMIN);
    }

    private CompletableFuture<?> append(AuditEntry entry) {
        return kafkaIsUp
                ? CompletableFuture.completedFuture(written.add(entry))
                : CompletableFuture.failedFuture(Sends.unavailable(null));
    }

    private AuditEntry entry(AuditEntry.Kind kind, int number) {
        return new AuditEntry(
                clock.instant(),
                kind,
                Integer.toString(number),
                null,
                null,
                null,
                "127.0.0.1",
                "POST /query",
                Map.of());
    }
}
