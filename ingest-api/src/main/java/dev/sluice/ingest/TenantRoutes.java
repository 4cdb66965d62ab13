package dev.sluice.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.AccessEntry.KnowledgeBase;
import dev.sluice.core.records.AccessEntry.Tenant;
import dev.sluice.core.records.Command.Whole.Action;
import dev.sluice.core.records.Volume;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Registry;
import dev.sluice.store.Catalog;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Creates, lists and drops tenants and their knowledge bases.
final class TenantRoutes {
    private record Wanted(
            @Nullable String id,
            @Nullable Long quotaDocuments,
            @Nullable Long quotaBytes) {}

    private record Shown(
            String id,
            long documents,
            long bytes,
            @Nullable Long quotaDocuments,
            @Nullable Long quotaBytes) {}

    private final Registry registry;
    private final Receipts receipts;
    private final Quotas quotas;
    private final Catalog catalog;
    private final InstantSource clock;

    TenantRoutes(Registry registry, Receipts receipts, Quotas quotas, Catalog catalog, InstantSource clock) {
        this.registry = registry;
        this.receipts = receipts;
        this.quotas = quotas;
        this.catalog = catalog;
        this.clock = clock;
    }

    List<Route> routes() {
        return List.of(
                Route.get(
                        "/admin/tenants",
                        Route.Access.OPERATOR,
                        exchange -> exchange.respond(Map.of(
                                "tenants",
                                registry.tenants().stream().map(this::shown).toList()))),
                Route.post("/admin/tenants", Route.Access.OPERATOR, this::createTenant),
                Route.put("/admin/tenants/{tenant}", Route.Access.OPERATOR, this::setQuota),
                Route.delete("/admin/tenants/{tenant}", Route.Access.OPERATOR, this::dropTenant),
                Route.get(
                        "/kbs",
                        Route.Access.READ,
                        exchange -> exchange.respond(Map.of(
                                "kbs",
                                registry.knowledgeBases(exchange.caller()).stream()
                                        .map(scope -> shown(exchange, scope))
                                        .toList()))),
                Route.post("/admin/kbs", Route.Access.ADMIN, this::createKnowledgeBase),
                Route.delete("/admin/kbs/{kb}", Route.Access.ADMIN, this::dropKnowledgeBase));
    }

    private void createTenant(Exchange exchange) throws IOException {
        Wanted wanted = exchange.json(Wanted.class);
        String id = name(exchange, wanted);
        if (registry.tenant(id).isPresent()) {
            throw new SluiceException(
                    ErrorCode.ALREADY_EXISTS, "That tenant exists. PUT /admin/tenants/{tenant} sets its quota.");
        }
        registry.removeCredentials(id);
        requireEmpty(new Scope(id, Scope.DEFAULT_NAME));
        // Made only now, since its listeners hear no event from before this time.
        Tenant tenant = withQuota(id, wanted, clock.instant());
        registry.save(tenant);
        exchange.respond(201, shown(tenant));
    }

    private void setQuota(Exchange exchange) throws IOException {
        Tenant old = registry.tenant(exchange.pathParam("tenant")).orElseThrow(Refusals::noTenant);
        Tenant tenant = withQuota(old.id(), exchange.json(Wanted.class), old.createdAt());
        registry.save(tenant);
        exchange.respond(shown(tenant));
    }

    private void dropTenant(Exchange exchange) {
        Tenant tenant = registry.tenant(exchange.pathParam("tenant")).orElseThrow(Refusals::noTenant);
        if (tenant.id().equals(Scope.DEFAULT_NAME)) {
            throw Refusals.invalid("The tenant `default` always exists. Drop or clear its knowledge bases instead.");
        }
        registry.removeCredentials(tenant.id());
        for (Scope scope : registry.knowledgeBases(tenant.id()).reversed()) {
            end(scope, scope.kb().equals(Scope.DEFAULT_NAME) ? tenant : new KnowledgeBase(scope, null));
            receipts.send(scope, Action.CLEAR);
        }
        exchange.respond(
                Map.of("status", "success", "message", "The tenant is gone, and its documents are being erased"));
    }

    private void createKnowledgeBase(Exchange exchange) throws IOException {
        Scope scope = new Scope(exchange.scope().tenant(), name(exchange, exchange.json(Wanted.class)));
        if (!exchange.caller().credential().grant().reaches(scope.kb())) {
            throw new SluiceException(
                    ErrorCode.FORBIDDEN,
                    "This credential is narrowed to other knowledge bases. Ask an admin of the whole tenant.");
        }
        if (registry.exists(scope)) {
            throw new SluiceException(ErrorCode.ALREADY_EXISTS, "That knowledge base exists. Choose another id.");
        }
        requireEmpty(scope);
        registry.save(new KnowledgeBase(scope, clock.instant()));
        exchange.respond(201, shown(exchange, scope));
    }

    private void dropKnowledgeBase(Exchange exchange) {
        Scope scope = registry.knowledgeBases(exchange.caller()).stream()
                .filter(one -> one.kb().equals(exchange.pathParam("kb")))
                .findFirst()
                .orElseThrow(Refusals::noKnowledgeBase);
        if (!scope.kb().equals(Scope.DEFAULT_NAME)) {
            registry.withdraw(scope);
            end(scope, new KnowledgeBase(scope, null));
        }
        boolean erased = receipts.clear(scope).isPresent();
        exchange.respond(
                erased ? 200 : 202,
                Map.of(
                        "status",
                        "success",
                        "message",
                        erased ? "Dropped" : "Dropped. Its documents are still being erased"));
    }

    /// A name may have been used before, and an upload may have slipped in while it was being dropped.
    private void requireEmpty(Scope scope) {
        if (!catalog.usage(scope).equals(Volume.NONE) && receipts.clear(scope).isEmpty()) {
            throw new SluiceException(
                    ErrorCode.UNAVAILABLE, "What had this name before is still being erased. Try again in a moment.");
        }
    }

    /// Clears before the name goes, so that a crash leaves no documents that nobody can reach. The caller clears once
    /// more, for what arrived in between.
    private void end(Scope scope, AccessEntry entry) {
        receipts.send(scope, Action.CLEAR);
        registry.remove(entry);
    }

    private Shown shown(Tenant tenant) {
        Volume used = quotas.used(tenant.id());
        return new Shown(tenant.id(), used.documents(), used.bytes(), tenant.quotaDocuments(), tenant.quotaBytes());
    }

    /// The counts take in documents that only an admin may know of.
    private Map<String, Object> shown(Exchange exchange, Scope scope) {
        Volume used = catalog.usage(scope);
        return exchange.view().groups() == null
                ? new TreeMap<>(Map.of("id", scope.kb(), "documents", used.documents(), "bytes", used.bytes()))
                : Map.of("id", scope.kb());
    }

    private static Tenant withQuota(String id, Wanted wanted, Instant createdAt) {
        if (requireNonNullElse(wanted.quotaDocuments(), 1L) <= 0 || requireNonNullElse(wanted.quotaBytes(), 1L) <= 0) {
            throw Refusals.invalid("A quota must be more than zero. Leave it out for no quota.");
        }
        return new Tenant(id, wanted.quotaDocuments(), wanted.quotaBytes(), createdAt);
    }

    private static String name(Exchange exchange, Wanted wanted) {
        if (wanted.id() == null || !Scope.isName(wanted.id())) {
            throw Refusals.invalid(
                    "`id` must be a UUID, or a name of up to 64 letters, digits, dots, dashes and underscores.");
        }
        exchange.about("id", wanted.id());
        return wanted.id();
    }
}
