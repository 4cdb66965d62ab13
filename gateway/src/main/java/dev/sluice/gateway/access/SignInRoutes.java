package dev.sluice.gateway.access;

import dev.sluice.core.records.AccessEntry;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Product;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Where users trade a password for a token.
public final class SignInRoutes {
    private record SignIn(
            @Nullable String username, @Nullable String password) {}

    private final Passwords passwords;
    private final Tokens tokens;

    public SignInRoutes(Passwords passwords, Tokens tokens) {
        this.passwords = passwords;
        this.tokens = tokens;
    }

    public List<Route> routes() {
        return List.of(
                Route.post("/login", Route.Access.OPEN, this::signIn),
                Route.get(
                        "/auth-status",
                        Route.Access.OPEN,
                        exchange -> exchange.respond(withVersions(Map.of("auth_configured", true)))));
    }

    private void signIn(Exchange exchange) throws IOException {
        SignIn form = exchange.formOrJson(SignIn.class);
        if (form.username() == null || form.password() == null) {
            throw Refusals.invalid("Send `username` and `password`, as a form or as JSON.");
        }
        AccessEntry.User user = passwords.signIn(
                form.username(),
                form.password(),
                Callers.named(exchange::header, Callers.TENANT_HEADER),
                exchange.address());
        exchange.respond(withVersions(Map.of(
                "access_token",
                tokens.issue(user),
                "token_type",
                "bearer",
                "expires_in",
                Tokens.LIFETIME.toSeconds())));
    }

    private static Map<String, Object> withVersions(Map<String, Object> fields) {
        Map<String, Object> body = new TreeMap<>(fields);
        body.putAll(Product.IDENTITY);
        return body;
    }
}
