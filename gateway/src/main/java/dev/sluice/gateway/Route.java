package dev.sluice.gateway;

import dev.sluice.core.records.AccessEntry.Role;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.gateway.access.Credential;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// One method and path, with who may call it. Among routes that match a request, the first one listed serves it.
public record Route(String method, String path, Access access, ErrorForm errors, Handler handler) {
    public Route(String method, String path, Access access, Handler handler) {
        this(method, path, access, ErrorForm.SLUICE, handler);
    }

    /// The role that a route needs, and the rate that a user's calls to it count against.
    public enum Access {
        /// Anyone, with no credential.
        OPEN(Role.READ, null),
        READ(Role.READ, null),
        QUERY(Role.READ, Keys.RATE_USER_QUERIES),
        /// As [#QUERY], and visitors too.
        ASK(Role.READ, Keys.RATE_USER_QUERIES),
        WRITE(Role.WRITE, null),
        UPLOAD(Role.WRITE, Keys.RATE_USER_UPLOADS),
        BATCH(Role.WRITE, Keys.RATE_USER_BATCHES),
        ADMIN(Role.ADMIN, Keys.RATE_USER_ADMIN),
        /// As [#ADMIN], with a body of any size.
        IMPORT(Role.ADMIN, Keys.RATE_USER_ADMIN),
        /// An admin's key, from a peer in `http.internal-allow`.
        INTERNAL(Role.ADMIN, null),
        /// What adds up all tenants: a key of the tenant `default`, so that a scraper need not hold the first key.
        MONITOR(Role.READ, null),
        /// The first key alone: what belongs to no tenant.
        OPERATOR(Role.ADMIN, null);

        private final Role role;

        @SuppressWarnings("ImmutableEnumChecker") // A setting's parser has no state.
        private final @Nullable Setting<Integer> userRate;

        Access(Role role, @Nullable Setting<Integer> userRate) {
            this.role = role;
            this.userRate = userRate;
        }

        /// Whether the credential's role is enough.
        public boolean admits(Credential credential) {
            return credential.grant().role().covers(role);
        }

        Role role() {
            return role;
        }

        @Nullable
        Setting<Integer> userRate() {
            return userRate;
        }
    }

    /// Answers a request, or throws a [SluiceException] to refuse it.
    @FunctionalInterface
    public interface Handler {
        void handle(Exchange exchange) throws IOException;
    }

    public static Route get(String path, Access access, Handler handler) {
        return new Route("GET", path, access, handler);
    }

    public static Route post(String path, Access access, Handler handler) {
        return new Route("POST", path, access, handler);
    }

    public static Route put(String path, Access access, Handler handler) {
        return new Route("PUT", path, access, handler);
    }

    public static Route delete(String path, Access access, Handler handler) {
        return new Route("DELETE", path, access, handler);
    }

    /// This route, with every refusal in another protocol's form.
    public Route withErrors(ErrorForm form) {
        return new Route(method, path, access, form, handler);
    }

    /// This route, with a check that runs after the guards and before the handler.
    public Route after(Runnable check) {
        return new Route(method, path, access, errors, exchange -> {
            check.run();
            handler.handle(exchange);
        });
    }
}
