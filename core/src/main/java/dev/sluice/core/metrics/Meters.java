package dev.sluice.core.metrics;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;

/// Every counter and timer of this process. Each series exists from the start, so that its first step shows in a rate,
/// and every label is a constant's name, never a caller's value. Thread-safe.
public final class Meters {
    /// What a document has come to.
    public enum Stage {
        ACCEPTED,
        PARSED,
        SEARCHABLE,
        PROCESSED,
        FAILED
    }

    /// What a document spends its time on. The last two both begin when it is parsed.
    public enum Wait {
        QUEUE,
        PARSE,
        INDEX,
        EMBED
    }

    public enum QueryMode {
        NAIVE,
        LOCAL,
        GLOBAL,
        HYBRID,
        MIX,
        BYPASS
    }

    /// Why an answer was a fixed reply.
    public enum FixedReply {
        NO_CONTEXT,
        INJECTION,
        BUDGET
    }

    public enum Purpose {
        ANSWER,
        EXTRACTION
    }

    public static final PrometheusMeterRegistry REGISTRY = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private static final Map<Stage, Counter> DOCUMENTS =
            counters("sluice.documents", "Documents that have reached a stage", "stage", Stage.values());
    private static final Map<Stage, Counter> BYTES =
            counters("sluice.document.bytes", "The size of those documents' files", "stage", Stage.values());
    private static final Map<Wait, Timer> WAITS = timers(
            "sluice.stage",
            "How long documents took",
            "stage",
            Wait.values(),
            50,
            250,
            1_000,
            3_000,
            10_000,
            30_000,
            120_000,
            600_000,
            3_600_000,
            21_600_000);
    private static final Map<ErrorCode, Counter> FAILURES = counters(
            "sluice.document.failures", "Failed documents and rejected archives", "reason", ErrorCode.values());
    private static final Map<ErrorCode, Counter> REFUSALS =
            counters("sluice.refusals", "Requests that ended in an error", "reason", ErrorCode.values());
    private static final Map<FixedReply, Counter> FIXED_REPLIES =
            counters("sluice.fixed.replies", "Questions that got a fixed reply", "reason", FixedReply.values());
    private static final Map<QueryMode, Timer> QUERIES = timers(
            "sluice.query",
            "How long questions and searches took",
            "mode",
            QueryMode.values(),
            5,
            10,
            25,
            50,
            100,
            250,
            500,
            1_000,
            2_500,
            5_000,
            15_000,
            60_000);
    private static final Map<Purpose, Counter> TOKENS =
            counters("sluice.llm.tokens", "LLM tokens spent", "purpose", Purpose.values());
    private static final Counter WORKER_RESTARTS = Counter.builder("sluice.worker.restarts")
            .description("Parser workers that crashed or were killed")
            .register(REGISTRY);

    private static final Counter FILES_OPENED = Counter.builder("sluice.worker.files")
            .description("Files that this node's workers were given")
            .register(REGISTRY);

    private Meters() {}

    public static void reached(Stage stage, long bytes) {
        requireNonNull(DOCUMENTS.get(stage)).increment();
        requireNonNull(BYTES.get(stage)).increment((double) bytes);
    }

    public static void waited(Wait wait, Duration time) {
        requireNonNull(WAITS.get(wait)).record(time);
    }

    public static void failed(ErrorCode reason, long bytes) {
        reached(Stage.FAILED, bytes);
        requireNonNull(FAILURES.get(reason)).increment();
    }

    public static void refused(ErrorCode reason) {
        requireNonNull(REFUSALS.get(reason)).increment();
    }

    public static void replied(FixedReply reason) {
        requireNonNull(FIXED_REPLIES.get(reason)).increment();
    }

    public static void queried(QueryMode mode, Duration time) {
        requireNonNull(QUERIES.get(mode)).record(time);
    }

    public static void spent(Purpose purpose, long tokens) {
        requireNonNull(TOKENS.get(purpose)).increment((double) tokens);
    }

    public static void fileOpened() {
        FILES_OPENED.increment();
    }

    public static void workerLost() {
        WORKER_RESTARTS.increment();
    }

    private static <E extends Enum<E>> Map<E, Counter> counters(String name, String help, String label, E[] values) {
        return each(
                values,
                value -> Counter.builder(name)
                        .description(help)
                        .tag(label, value)
                        .register(REGISTRY));
    }

    private static <E extends Enum<E>> Map<E, Timer> timers(
            String name, String help, String label, E[] values, long... bucketMillis) {
        Duration[] buckets =
                LongStream.of(bucketMillis).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
        return each(
                values,
                value -> Timer.builder(name)
                        .description(help)
                        .tag(label, value)
                        .serviceLevelObjectives(buckets)
                        .register(REGISTRY));
    }

    private static <E extends Enum<E>, M> Map<E, M> each(E[] values, Function<String, M> meter) {
        Map<E, M> meters = new EnumMap<>(values[0].getDeclaringClass());
        for (E value : values) {
            meters.put(value, meter.apply(value.name().toLowerCase(Locale.ROOT)));
        }
        return meters;
    }
}
