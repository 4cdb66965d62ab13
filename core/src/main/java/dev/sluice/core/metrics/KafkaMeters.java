package dev.sluice.core.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;

/// The Kafka clients' own metrics. Each client makes one of these as its reporter. Of a client's hundreds it keeps the
/// few that tell of its health, and clients of one purpose share a series, so that those that come and go add none.
public final class KafkaMeters implements MetricsReporter {
    private static final Set<String> GROUPS =
            Set.of("producer-metrics", "consumer-fetch-manager-metrics", "consumer-coordinator-metrics");
    private static final Set<String> NAMES = Set.of(
            "record-send-total",
            "record-error-total",
            "record-retry-total",
            "outgoing-byte-total",
            "request-latency-avg",
            "records-consumed-total",
            "bytes-consumed-total",
            "records-lag-max",
            "rebalance-total");
    /// What tells clients of one purpose apart.
    private static final Pattern INSTANCE = Pattern.compile(
            "-[0-9a-f]{6}$|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|-(StreamThread|StateUpdater)-[0-9]+");

    private static final Map<Key, Series> ALL = new ConcurrentHashMap<>();

    private record Key(String name, String client) {}

    private final Map<KafkaMetric, Series> own = new ConcurrentHashMap<>();

    /// Adds the series that are new to [Meters#REGISTRY]. Until a scrape calls this, they cost nothing.
    public static void register() {
        ALL.forEach((key, series) -> {
            String help = "As the Kafka clients report it";
            if (key.name().endsWith(".total")) {
                FunctionCounter.builder(key.name(), series, Series::total)
                        .description(help)
                        .tag("client", key.client())
                        .register(Meters.REGISTRY);
            } else {
                Gauge.builder(key.name(), series, Series::highest)
                        .description(help)
                        .tag("client", key.client())
                        .register(Meters.REGISTRY);
            }
        });
    }

    @Override
    public void configure(Map<String, ?> configuration) {}

    @Override
    public void init(List<KafkaMetric> metrics) {
        metrics.forEach(this::metricChange);
    }

    @Override
    public void metricChange(KafkaMetric metric) {
        MetricName name = metric.metricName();
        // Those with further tags are of one topic, partition or broker.
        if (NAMES.contains(name.name())
                && GROUPS.contains(name.group())
                && name.tags().size() == 1) {
            Key key = new Key(
                    ("kafka." + name.group().replace("metrics", name.name())).replace('-', '.'),
                    INSTANCE.matcher(name.tags().getOrDefault("client-id", "")).replaceAll(""));
            Series series = ALL.computeIfAbsent(key, _ -> new Series());
            series.live.add(metric);
            own.put(metric, series);
        }
    }

    @Override
    public void metricRemoval(KafkaMetric metric) {
        Series series = own.remove(metric);
        if (series != null) {
            series.end(metric);
        }
    }

    @Override
    public void close() {
        own.keySet().forEach(this::metricRemoval);
    }

    private static final class Series {
        final Set<KafkaMetric> live = ConcurrentHashMap.newKeySet();
        /// What closed clients had counted, so that a total never falls.
        private double ended;

        synchronized void end(KafkaMetric metric) {
            live.remove(metric);
            ended += value(metric);
        }

        synchronized double total() {
            return ended + live.stream().mapToDouble(Series::value).sum();
        }

        double highest() {
            return live.stream().mapToDouble(Series::value).max().orElse(0);
        }

        /// A client that has been idle reports NaN.
        private static double value(KafkaMetric metric) {
            return metric.metricValue() instanceof Double number && !number.isNaN() ? number : 0;
        }
    }
}
