package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/// Spreads faults over a [Workload]. Each strikes at a seeded moment after a write, and lasts while the writes go on.
final class FaultPlan implements Workload.Faults {
    /// Breaks something, and returns when it has been mended.
    interface Fault {
        void happen() throws Exception;
    }

    /// The long forms are a command of their own.
    static final boolean LONG = Boolean.getBoolean("faults.long");

    static final long SEED = Long.getLong("faults.seed", 1);

    private final Random random = new Random(SEED);
    private final List<Map.Entry<String, Fault>> faults = new ArrayList<>();
    private final Map<String, Integer> struck = new TreeMap<>();
    private CompletableFuture<Void> lasting = CompletableFuture.completedFuture(null);
    private int next;

    FaultPlan add(String name, int times, Fault fault) {
        IntStream.range(0, times).forEach(_ -> faults.add(random.nextInt(faults.size() + 1), Map.entry(name, fault)));
        return this;
    }

    @Override
    public void after(int step, int steps) {
        // A fault is mended a step before the next is due, so that the next one has work to hit.
        if (isDue(step + 1, steps) || step == steps - 1) {
            lasting.join();
        }
        if (isDue(step, steps)) {
            Map.Entry<String, Fault> fault = faults.get(next++);
            Executor atItsMoment = CompletableFuture.delayedExecutor(
                    random.nextInt(400), TimeUnit.MILLISECONDS, Thread::startVirtualThread);
            struck.merge(fault.getKey(), 1, Integer::sum);
            lasting = CompletableFuture.runAsync(
                    () -> assertThatCode(fault.getValue()::happen)
                            .as(fault.getKey())
                            .doesNotThrowAnyException(),
                    atItsMoment);
        }
        if (step == steps - 1) {
            assertThat(next).as("faults that struck").isEqualTo(faults.size());
        }
    }

    @Override
    public String toString() {
        return struck.toString();
    }

    private boolean isDue(int step, int steps) {
        return next < faults.size() && step >= (next + 1) * (steps - 2) / faults.size();
    }
}
