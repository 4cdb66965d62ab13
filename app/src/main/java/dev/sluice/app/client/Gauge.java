package dev.sluice.app.client;

import dev.sluice.core.settings.Units;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/// Shows counts, rate and time left on standard error: as a bar on a terminal, and elsewhere as a line now and then.
final class Gauge implements AutoCloseable {
    private static final Duration FIRST_LINE = Duration.ofSeconds(2);
    private static final Duration LINE_INTERVAL = Duration.ofSeconds(5);

    /// Rates are taken over about this long, so that they recover from a pause.
    private static final Duration MEMORY = Duration.ofSeconds(30);

    private record Sample(long nanos, long finished, long bytes) {
        /// Growth a second since an earlier sample.
        double rate(Sample earlier, ToLongFunction<Sample> count) {
            return Math.max(0, count.applyAsLong(this) - count.applyAsLong(earlier))
                    * 1e9
                    / Math.max(1, nanos - earlier.nanos);
        }
    }

    private final long allBytes;
    private final Deque<Sample> samples = new ArrayDeque<>(List.of(new Sample(System.nanoTime(), 0, 0)));
    private long nextLine = System.nanoTime() + FIRST_LINE.toNanos();
    private @Nullable ProgressBar bar;

    Gauge(long allBytes) {
        this.allBytes = allBytes;
    }

    void show(long finished, long searchable, long total, long bytes) {
        Sample now = new Sample(System.nanoTime(), finished, Math.min(bytes, allBytes));
        while (samples.size() > 1 && now.nanos() - samples.getFirst().nanos() > MEMORY.toNanos()) {
            samples.removeFirst();
        }
        Sample then = samples.getFirst();
        samples.add(now);

        // The wait for the first document says nothing of the pace of the others.
        Sample begun = samples.reversed().stream()
                .filter(sample -> sample.finished() == 0)
                .findFirst()
                .orElse(then);
        double documentRate = now.rate(begun, Sample::finished);
        double byteRate = now.rate(then, Sample::bytes);
        boolean sending = now.bytes() < allBytes;
        String sent = sending
                ? ", sent " + Units.size(now.bytes()) + " of " + Units.size(allBytes) + " at "
                        + Units.size((long) byteRate) + "/s"
                : "";
        if (Terminal.isInteractive()) {
            if (total > 0 || sending) {
                bar().maxHint(Math.max(1, total))
                        .stepTo(finished)
                        .setExtraMessage(", " + searchable + " searchable" + sent);
            }
        } else if (now.nanos() - nextLine > 0) {
            nextLine = now.nanos() + LINE_INTERVAL.toNanos();
            double left = Math.max(
                    sending && byteRate > 0 ? (allBytes - now.bytes()) / byteRate : -1,
                    documentRate > 0 ? (total - finished) / documentRate : -1);
            System.err.printf(
                    Locale.ROOT,
                    "Processed %d/%d (%d%%) at %.1f/s, %d searchable%s, %s%n",
                    finished,
                    total,
                    100 * finished / Math.max(1, total),
                    documentRate,
                    searchable,
                    sent,
                    left < 0
                            ? "time left not known yet"
                            : clock(Duration.ofSeconds((long) Math.ceil(left)))
                                    + (documentRate > 0 ? " left" : " left to send"));
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }

    private ProgressBar bar() {
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Processed")
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .continuousUpdate()
                    .showSpeed()
                    .build();
        }
        return bar;
    }

    private static String clock(Duration time) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }
}
