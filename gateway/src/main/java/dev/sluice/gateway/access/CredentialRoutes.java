package dev.sluice.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.AccessEntry.Grant;
import dev.sluice.core.records.AccessEntry.Role;
import dev.sluice.core.records.AccessEntry.ServiceKey;
import dev.sluice.core.records.AccessEntry.User;
import dev.sluice.core.settings.Keys;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A tenant's keys and users. An admin who is narrowed to some knowledge bases manages only what lies within them.
public final class CredentialRoutes {
    private static final int MIN_PASSWORD = 8;
    private static final int MAX_TEXT = 128;

    private record Wanted(
            @Nullable String name,
            @Nullable String password,
            @Nullable String role,
            @Nullable List<@Nullable String> kbs,
            @Nullable List<@Nullable String> groups,
            @Nullable Integer rate) {}

    private record Shown(
            @Nullable String id,
            @Nullable String key,
            String name,
            String tenant,
            String role,
            List<String> kbs,
            List<String> groups,
            @Nullable Integer rate,
            Instant createdAt) {
        static Shown of(ServiceKey key, @Nullable String secret) {
            return of(key.id(), secret, key.name(), key.grant(), key.rate(), key.createdAt());
        }

        static Shown of(User user) {
            return of(null, null, user.name(), user.grant(), null, user.createdAt());
        }

        private static Shown of(
                @Nullable String id,
                @Nullable String secret,
                String name,
                Grant grant,
                @Nullable Integer rate,
                Instant createdAt) {
            return new Shown(
                    id,
                    secret,
                    name,
                    grant.tenant(),
                    grant.role().name().toLowerCase(Locale.ROOT),
                    grant.kbs(),
                    grant.groups(),
                    rate,
                    createdAt);
        }
    }

    private final Registry registry;
    private final InstantSource clock;

    public CredentialRoutes(Registry registry, InstantSource clock) {
        this.registry = registry;
        this.clock = clock;
    }

    public List<Route> routes() {
        Route.Access admin = Route.Access.ADMIN;
        return List.of(
                Route.get(
                        "/admin/keys",
                        admin,
                        exchange -> exchange.respond(Map.of(
                                "keys",
                                keys(exchange).map(key -> Shown.of(key, null)).toList()))),
                Route.post("/admin/keys", admin, this::createKey),
                Route.delete(
                        "/admin/keys/{id}",
                        admin,
                        exchange -> remove(
                                exchange, keys(exchange).filter(key -> key.id().equals(exchange.pathParam("id"))))),
                Route.get(
                        "/admin/users",
                        admin,
                        exchange -> exchange.respond(
                                Map.of("users", users(exchange).map(Shown::of).toList()))),
                Route.post("/admin/users", admin, this::createUser),
                Route.delete(
                        "/admin/users/{name}",
                        admin,
                        exchange -> remove(
                                exchange,
                                users(exchange).filter(user -> user.name().equals(exchange.pathParam("name"))))));
    }

    private void createKey(Exchange exchange) throws IOException {
        Wanted wanted = exchange.json(Wanted.class);
        String name = requireNonNullElse(wanted.name(), "");
        if (name.length() > MAX_TEXT || (wanted.rate() != null && wanted.rate() <= 0)) {
            throw Refusals.invalid("`name` may have " + MAX_TEXT + " characters, and `rate` must be more than zero.");
        }
        String id = Ids.random(6);
        String secret = Callers.KEY_PREFIX + id + "-" + Ids.random(24);
        ServiceKey key = new ServiceKey(
                id, name, Secrets.hashKey(secret), grant(exchange, wanted), wanted.rate(), clock.instant());
        registry.save(key);
        exchange.about("id", id);
        exchange.respond(201, Shown.of(key, secret));
    }

    private void createUser(Exchange exchange) throws IOException {
        Wanted wanted = exchange.json(Wanted.class);
        String name = requireNonNullElse(wanted.name(), "");
        String password = requireNonNullElse(wanted.password(), "");
        if (!Keys.USER_NAME.matcher(name).matches()) {
            throw Refusals.invalid("`name` must be 1 to 128 letters, digits and any of . _ - @ +.");
        }
        if (password.length() < MIN_PASSWORD || password.length() > MAX_TEXT) {
            throw Refusals.invalid("`password` must have " + MIN_PASSWORD + " to " + MAX_TEXT + " characters.");
        }
        if (registry.users(exchange.scope().tenant()).stream()
                .anyMatch(user -> user.name().equals(name))) {
            throw new SluiceException(
                    ErrorCode.ALREADY_EXISTS,
                    "The tenant has a user of that name. To change the user, remove it first.");
        }
        User user = new User(name, Secrets.hashPassword(password), grant(exchange, wanted), false, clock.instant());
        registry.save(user);
        exchange.about("name", name);
        exchange.respond(201, Shown.of(user));
    }

    private void remove(Exchange exchange, Stream<? extends AccessEntry> matches) {
        registry.remove(matches.findFirst()
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.NOT_FOUND,
                        "The tenant has no such key or user. GET /admin/keys and /admin/users list them.")));
        exchange.respond(Map.of("status", "success"));
    }

    private Grant grant(Exchange exchange, Wanted wanted) {
        String tenant = exchange.scope().tenant();
        Grant own = exchange.caller().credential().grant();
        List<String> kbs = Params.names("kbs", wanted.kbs());
        if (!kbs.stream()
                .allMatch(kb -> Scope.isName(kb) && own.reaches(kb) && registry.exists(new Scope(tenant, kb)))) {
            throw Refusals.noKnowledgeBase();
        }
        Role role = Params.choice("role", requireNonNullElse(wanted.role(), "read"), Role.class);
        return new Grant(tenant, role, kbs.isEmpty() ? own.kbs() : kbs, Params.names("groups", wanted.groups()));
    }

    private Stream<ServiceKey> keys(Exchange exchange) {
        return registry.keys(exchange.scope().tenant()).stream().filter(key -> manages(exchange, key.grant()));
    }

    private Stream<User> users(Exchange exchange) {
        return registry.users(exchange.scope().tenant()).stream().filter(user -> manages(exchange, user.grant()));
    }

    private static boolean manages(Exchange exchange, Grant other) {
        List<String> own = exchange.caller().credential().grant().kbs();
        return own.isEmpty() || (!other.kbs().isEmpty() && own.containsAll(other.kbs()));
    }
}
