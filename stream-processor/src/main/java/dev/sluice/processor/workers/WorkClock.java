package dev.sluice.processor.workers;

import dev.sluice.core.parsing.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The time that a worker has spent on one file. On Linux, time that it spent waiting for a core is left out, so
/// that a busy machine fails no file that an idle one would read. It is set going by [#restart] and advanced by
/// [#tick].
final class WorkClock {
    /// A worker could keep its own thread from the cores, so this share of the time that passes always counts.
    private static final int LEAST_SHARE = 5;

    private final @Nullable Path statistics;
    private long lastTick;
    private long lastWaited;
    private long passed;
    private long waited;

    WorkClock(long pid) {
        this.statistics = findStatistics(Path.of("/proc", Long.toString(pid), "task"));
    }

    void restart() {
        lastTick = System.nanoTime();
        lastWaited = -1;
        passed = 0;
        waited = 0;
    }

    Duration tick() {
        long now = System.nanoTime();
        long total = waitedForACore();
        passed += now - lastTick;
        waited += lastWaited < 0 || total < 0 ? 0 : total - lastWaited;
        lastTick = now;
        lastWaited = total;
        return Duration.ofNanos(Math.max(passed - waited, passed / LEAST_SHARE));
    }

    private long waitedForACore() {
        try {
            return statistics == null
                    ? -1
                    : Long.parseLong(Files.readString(statistics).split(" ")[1]);
        } catch (IOException _) {
            return -1;
        }
    }

    private static @Nullable Path findStatistics(Path threads) {
        try (Stream<Path> all = Files.list(threads)) {
            for (Path thread : all.toList()) {
                if (isWorking(thread)) {
                    return thread.resolve("schedstat");
                }
            }
        } catch (IOException _) {
            // Not Linux: all time counts.
        }
        return null;
    }

    private static boolean isWorking(Path thread) {
        try {
            return Files.readString(thread.resolve("comm")).strip().equals(Report.WORKING_THREAD);
        } catch (IOException _) {
            return false;
        }
    }
}
