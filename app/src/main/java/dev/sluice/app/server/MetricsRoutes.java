package dev.sluice.app.server;

import dev.sluice.core.Service;
import dev.sluice.core.metrics.KafkaMeters;
import dev.sluice.core.metrics.Meters;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.limits.TokenBudget;
import dev.sluice.store.Catalog;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// `GET /metrics`: this node's [Meters], and the gauges, which are read from its parts at each scrape.
final class MetricsRoutes {
    private final CompletableFuture<Void> declared;

    /// @param catalog absent on a node that has no store
    MetricsRoutes(
            Settings settings,
            Map<String, Service> roles,
            Optional<? extends Catalog> catalog,
            TokenBudget budget,
            Path dataFolder,
            InstantSource clock) {
        // Beside the start, not in its way.
        this.declared = CompletableFuture.runAsync(() -> {
            roles.forEach((name, role) ->
                    gauge("sluice.ready", "1 while this part does its job", () -> role.ready() ? 1 : 0, "part", name));
            catalog.ifPresent(store -> backlog(store, settings, clock));
            tokens(budget, settings);
            File disk = dataFolder.toFile();
            gauge("sluice.disk.free.bytes", "Room left on the data folder's disk", disk::getUsableSpace);
            gauge("sluice.disk.size.bytes", "The size of that disk", disk::getTotalSpace);
            new JvmMemoryMetrics().bindTo(Meters.REGISTRY);
            new UptimeMetrics().bindTo(Meters.REGISTRY);
            FunctionCounter.builder(
                            "process.cpu.seconds",
                            ProcessHandle.current(),
                            process -> process.info()
                                            .totalCpuDuration()
                                            .orElse(Duration.ZERO)
                                            .toMillis()
                                    / 1000.0)
                    .description("CPU time of the server, without its workers")
                    .register(Meters.REGISTRY);
        });
    }

    List<Route> routes() {
        return List.of(Route.get("/metrics", Route.Access.MONITOR, exchange -> {
            declared.join();
            KafkaMeters.register();
            exchange.stream("text/plain; version=0.0.4; charset=utf-8", Meters.REGISTRY.scrape());
        }));
    }

    private static void backlog(Catalog store, Settings settings, InstantSource clock) {
        gauge(
                "sluice.backlog.files",
                "Files that wait to be parsed, in the whole service",
                () -> store.backlog().stream()
                        .mapToLong(CatalogEntry.Backlog::files)
                        .sum());
        gauge(
                "sluice.backlog.bytes",
                "Their size",
                () -> store.backlog().stream()
                        .mapToLong(CatalogEntry.Backlog::bytes)
                        .sum());
        gauge(
                "sluice.backlog.limit.bytes",
                "The size at which uploads are refused",
                () -> settings.get(Keys.BACKLOG_SIZE));
        gauge(
                "sluice.backlog.oldest.age.seconds",
                "How long the oldest of them has waited",
                () -> store.backlog().stream()
                        .flatMap(backlog -> Stream.ofNullable(backlog.oldest()))
                        .mapToLong(oldest ->
                                Duration.between(oldest, clock.instant()).toSeconds())
                        .reduce(0, Math::max));
    }

    private static void tokens(TokenBudget budget, Settings settings) {
        String spent = "LLM tokens that all nodes have spent or reserved in this UTC day";
        gauge("sluice.llm.daily.tokens", spent, () -> budget.spent().tokens(), "callers", "all");
        gauge("sluice.llm.daily.tokens", spent, () -> budget.spent().visitorTokens(), "callers", "visitors");
        String allowed = "The day's budget, or +Inf";
        double forAll =
                settings.find(Keys.LLM_DAILY_TOKENS).map(Long::doubleValue).orElse(Double.POSITIVE_INFINITY);
        gauge("sluice.llm.daily.budget", allowed, () -> forAll, "callers", "all");
        gauge("sluice.llm.daily.budget", allowed, () -> settings.get(Keys.LLM_VISITOR_TOKENS), "callers", "visitors");
    }

    private static void gauge(String name, String help, Supplier<Number> value, String... labels) {
        Gauge.builder(name, value).description(help).tags(labels).register(Meters.REGISTRY);
    }
}
