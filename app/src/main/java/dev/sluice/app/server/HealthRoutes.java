package dev.sluice.app.server;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Service;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Product;
import dev.sluice.gateway.Route;
import dev.sluice.models.remote.ModelServices;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// Says whether this node's roles are ready.
final class HealthRoutes {
    private final Map<String, Service> roles;
    private final Supplier<ModelServices.Health> models;
    private final BooleanSupplier busy;
    private final Supplier<Map<String, Object>> details;

    /// @param details what only a caller with a key may see
    HealthRoutes(
            Map<String, Service> roles,
            Supplier<ModelServices.Health> models,
            BooleanSupplier busy,
            Supplier<Map<String, Object>> details) {
        this.busy = busy;
        this.models = models;
        this.roles = roles;
        this.details = details;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/health", Route.Access.OPEN, this::health),
                Route.get("/health/storage", Route.Access.OPERATOR, this::storage));
    }

    boolean ready() {
        return roles.values().stream().allMatch(Service::ready);
    }

    private void health(Exchange exchange) {
        if (!ready()) {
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
        body.put("status", ready() ? "healthy" : "not_ready");
        body.put("roles", states);
        body.put("models", models.get());
        body.putAll(details.get());
        exchange.respond(body);
    }
}
