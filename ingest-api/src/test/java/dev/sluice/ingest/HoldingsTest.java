package dev.sluice.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.Volume;
import dev.sluice.store.Store;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HoldingsTest {
    private static final Volume USED = new Volume(3, 30);

    private final AtomicInteger reads = new AtomicInteger();
    private volatile Supplier<Volume> usage = () -> USED;
    /// A shared store that answers one question, in whatever way the test says.
    private final Holdings holdings = new Holdings((Store)
            Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, (_, method, _) -> {
                if (method.getName().equals("isShared")) {
                    return true;
                }
                reads.incrementAndGet();
                return usage.get();
            }));

    @BeforeEach
    void readOnce() {
        await().until(() -> holdings.usage(Scope.DEFAULT).equals(USED));
        reads.set(0);
    }

    @Test
    void aStoreThatIsDownLeavesWhatWasLastKnown() {
        usage = () -> {
            throw new SluiceException(ErrorCode.UNAVAILABLE, "Down.");
        };

        assertThat(holdings.usage(Scope.DEFAULT)).isEqualTo(USED);
        assertThat(holdings.usage(new Scope("other", "default"))).isEqualTo(Volume.NONE);
        assertThat(holdings.backlog()).isZero();
    }

    @Test
    void aStoreThatHangsIsAskedNothingMoreUntilItAnswers() {
        CompletableFuture<Volume> late = new CompletableFuture<>();
        usage = late::join;

        assertThat(Stream.generate(() -> holdings.usage(Scope.DEFAULT)).limit(5))
                .containsOnly(USED);
        await().untilAsserted(() -> assertThat(reads).hasValue(1));

        late.complete(new Volume(4, 40));
        await().until(() -> holdings.usage(Scope.DEFAULT).documents() == 4);
    }
}
