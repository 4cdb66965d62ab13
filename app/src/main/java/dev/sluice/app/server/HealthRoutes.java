package dev.sluice.app.server;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Service;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Product;
import dev.sluice.gateway.Route;
import dev.sluice.models.remote.ModelServices;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Says whether this node's roles are ready.
final class HealthRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(HealthRoutes.class);

    private final Map<String, Service> roles;
    private final Supplier<ModelServices.Health> models;
    private final BooleanSupplier reads;
    private final BooleanSupplier busy;
    private final Map<String, Supplier<Object>> details;

    /// @param reads whether questions can be answered. The start does not wait for it, as another node may index.
    /// @param details what only a caller with a key may see
    HealthRoutes(
            Map<String, Service> roles,
            BooleanSupplier reads,
            Supplier<ModelServices.Health> models,
            BooleanSupplier busy,
            Map<String, Supplier<Object>> details) {
        this.busy = busy;
        this.reads = reads;
        this.models = models;
        this.roles = roles;
        this.details = details;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/health", Route.Access.OPEN, this::health),
                Route.get("/health/storage", Route.Access.OPERATOR, this::storage));
    }

    /// There is no deadline, since a rebuild takes as long as it takes.
    void awaitReady() {
        for (long looks = 1; !ready(); looks++) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            if (looks % 1_500 == 0) {
                LOG.info(
                        "Still waiting for {}. logs/sluice.log in the data folder has any errors.",
                        roles.entrySet().stream()
                                .filter(role -> !role.getValue().ready())
                                .map(Map.Entry::getKey)
                                .toList());
            }
        }
    }

    private boolean ready() {
        return roles.values().stream().allMatch(Service::ready);
    }

    private void health(Exchange exchange) {
        if (!ready() || !reads.getAsBoolean()) {
            throw new SluiceException(
                    ErrorCode.UNAVAILABLE, "Sluice is not ready. /health/storage says which role it waits for.");
        }
        ModelServices.Health services = models.get();
        Map<String, Object> body = new TreeMap<>(Product.IDENTITY);
        boolean working = busy.getAsBoolean();
        body.putAll(Map.of(
                "status",
                "healthy",
                "version",
                Product.VERSION,
                "storage_status",
                "initialized",
                "llm_status",
                services.llm().status(),
                "embedding_status",
                services.embedding().status(),
                "rerank_status",
                services.rerank().status(),
                "pipeline_busy",
                working,
                "pipeline_active",
                working));
        exchange.respond(body);
    }

    private void storage(Exchange exchange) {
        Map<String, String> states = new TreeMap<>();
        roles.forEach((name, role) -> states.put(name, role.ready() ? "ready" : "not_ready"));
        Map<String, Object> body = new LinkedHashMap<>();
        states.put("store", reads.getAsBoolean() ? "ready" : "not_ready");
        body.put("status", states.containsValue("not_ready") ? "not_ready" : "healthy");
        body.put("roles", states);
        body.put("models", models.get());
        details.forEach((name, detail) -> body.put(name, detail.get()));
        exchange.respond(body);
    }
}
