package dev.sluice.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Timing, waiting and printing.
final class Measures {
    private Measures() {}

    static void print(String name, String format, Object... values) {
        System.out.printf(Locale.ROOT, "%-52s %s%n", name, String.format(Locale.ROOT, format, values));
    }

    static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return secondsSince(start);
    }

    /// The seconds that each of so many calls takes.
    static List<Double> each(int calls, IntConsumer call) {
        return IntStream.range(0, calls)
                .mapToObj(number -> seconds(() -> call.accept(number)))
                .toList();
    }

    static double percentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get(Math.ceilDiv(values.size() * percent, 100) - 1);
    }

    static String millis(List<Double> seconds) {
        return String.format(
                Locale.ROOT,
                "median %.1f ms, 95%% within %.1f ms, of %d",
                1e3 * percentile(seconds, 50),
                1e3 * percentile(seconds, 95),
                seconds.size());
    }

    /// Asks until the answer passes. It asks less often as time goes by, and so is late by 2% at most.
    static <T> T until(Supplier<T> ask, Predicate<T> passes) {
        long start = System.nanoTime();
        for (T answer = ask.get(); ; answer = ask.get()) {
            if (passes.test(answer)) {
                return answer;
            }
            LockSupport.parkNanos(Math.clamp((System.nanoTime() - start) / 50, 20_000_000, 500_000_000));
        }
    }

    /// Runs the work on every core, and gives the seconds that it took.
    static <T> double onAllCores(List<T> items, Consumer<T> work) {
        return onThreads(Runtime.getRuntime().availableProcessors(), items, work);
    }

    static <T> double onThreads(int threads, List<T> items, Consumer<T> work) {
        AtomicInteger next = new AtomicInteger();
        Runnable share = () -> {
            for (int index; (index = next.getAndIncrement()) < items.size(); ) {
                work.accept(items.get(index));
            }
        };
        return seconds(() -> IntStream.range(0, threads)
                .mapToObj(_ -> CompletableFuture.runAsync(share, Thread.ofPlatform()::start))
                .toList()
                .forEach(CompletableFuture::join));
    }
}
