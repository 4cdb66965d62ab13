package dev.sluice.gateway.access;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Product;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.limits.Caches;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Where users trade a password for a token, and a browser the code of a one-time link.
public final class SignInRoutes {
    private static final Duration LINK_LIFETIME = Duration.ofMinutes(10);

    private record SignIn(
            @Nullable String username,
            @Nullable String password,
            @Nullable String code) {}

    private final Passwords passwords;
    private final Tokens tokens;
    private final boolean visitorsWelcome;

    /// The hashes of unused codes. Only this node knows them, and the link leads to it.
    private final Cache<String, Boolean> codes;

    public SignInRoutes(Passwords passwords, Tokens tokens, Caches caches, Settings settings) {
        this.passwords = passwords;
        this.tokens = tokens;
        this.visitorsWelcome = settings.isSet(Keys.PUBLIC_KB);
        this.codes = caches.create("sign-in links", LINK_LIFETIME);
    }

    public List<Route> routes() {
        return List.of(
                Route.post("/login", Route.Access.OPEN, this::signIn),
                Route.post("/admin/sign-in-links", Route.Access.OPERATOR, this::link),
                Route.get(
                        "/auth-status",
                        Route.Access.OPEN,
                        exchange -> exchange.respond(
                                withVersions(Map.of("auth_configured", true, "visitors", visitorsWelcome)))));
    }

    /// The code is in the fragment, which browsers send to no server and no log.
    private void link(Exchange exchange) {
        String code = Ids.random(16);
        codes.put(Secrets.hashKey(code), true);
        exchange.respond(201, Map.of("path", "/webui#code=" + code, "expires_in", LINK_LIFETIME.toSeconds()));
    }

    private void signIn(Exchange exchange) throws IOException {
        SignIn form = exchange.formOrJson(SignIn.class);
        exchange.respond(withVersions(Map.of(
                "access_token",
                form.code() == null ? byPassword(exchange, form) : byCode(form.code()),
                "token_type",
                "bearer",
                "expires_in",
                Tokens.LIFETIME.toSeconds())));
    }

    private String byPassword(Exchange exchange, SignIn form) {
        if (form.username() == null || form.password() == null) {
            throw Refusals.invalid("Send `username` and `password`, as a form or as JSON.");
        }
        return tokens.issue(passwords.signIn(
                form.username(),
                form.password(),
                Callers.named(exchange::header, Callers.TENANT_HEADER),
                exchange.address()));
    }

    private String byCode(String code) {
        if (codes.asMap().remove(Secrets.hashKey(code)) == null) {
            throw new SluiceException(
                    ErrorCode.UNAUTHORIZED,
                    "This link has been used, or is over " + LINK_LIFETIME.toMinutes()
                            + " minutes old. Sign in with the key that `sluice key` prints.");
        }
        return tokens.issueForOperator();
    }

    private static Map<String, Object> withVersions(Map<String, Object> fields) {
        Map<String, Object> body = new TreeMap<>(fields);
        body.putAll(Product.IDENTITY);
        return body;
    }
}
