package dev.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.AccessEntry.Grant;
import dev.sluice.core.records.AccessEntry.Role;
import dev.sluice.core.records.Author;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Address;
import dev.sluice.gateway.Refusals;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Finds out who is calling, and in which knowledge base.
public final class Callers {
    /// A request's headers, by name.
    @FunctionalInterface
    public interface Headers {
        Optional<String> get(String name);
    }

    public static final String KB_HEADER = "X-KB-ID";
    /// How a refusal begins if there was nothing to check.
    public static final String NO_CREDENTIAL = "No credential was sent, or none in a known form.";

    static final String TENANT_HEADER = "X-Tenant-ID";

    /// A service's key is this, its id, a dash and its secret.
    static final String KEY_PREFIX = "sluice-";

    private static final Pattern SCHEME = Pattern.compile("^(Bearer|Basic) ", Pattern.CASE_INSENSITIVE);

    static final Credential OPERATOR = new Credential(
            Credential.Kind.OPERATOR,
            Author.OPERATOR.id(),
            new Grant(Scope.DEFAULT_NAME, Role.ADMIN, List.of(), List.of()),
            null);

    private final String firstKeyHash;
    private final Registry registry;
    private final Passwords passwords;
    private final Tokens tokens;
    private final Optional<Credential> visitor;

    public Callers(String firstKey, Registry registry, Passwords passwords, Tokens tokens, Settings settings) {
        this.firstKeyHash = Secrets.hashKey(firstKey);
        this.registry = registry;
        this.passwords = passwords;
        this.tokens = tokens;
        this.visitor = settings.find(Keys.PUBLIC_KB)
                .map(kb -> new Credential(
                        Credential.Kind.VISITOR,
                        "visitor",
                        new Grant(Scope.DEFAULT_NAME, Role.READ, List.of(kb), List.of()),
                        null));
    }

    /// A wrong credential is refused even where none is needed: it never makes its sender a visitor.
    public Credential identify(Headers headers, Address address, boolean visitorsWelcome) {
        Optional<String> authorization = headers.get("Authorization").filter(value -> !value.isBlank());
        Optional<String> apiKey = headers.get("X-API-Key").filter(value -> !value.isBlank());
        if (authorization.isEmpty() && apiKey.isEmpty()) {
            return visitor.filter(_ -> visitorsWelcome).orElseThrow(() -> unauthorized(NO_CREDENTIAL));
        }
        Optional<String> bearer = authorization.flatMap(value -> after("Bearer ", value));
        return apiKey.flatMap(this::byKey)
                .or(() -> bearer.flatMap(this::byKey))
                .or(() -> bearer.flatMap(tokens::check))
                .or(() -> authorization
                        .flatMap(value -> after("Basic ", value))
                        .flatMap(basic -> byPassword(basic, headers, address)))
                .orElseThrow(() -> unauthorized(
                        apiKey.isEmpty()
                                        && authorization
                                                .filter(SCHEME.asPredicate())
                                                .isEmpty()
                                ? NO_CREDENTIAL
                                : "The key or token is not valid, or no longer."));
    }

    /// The headers choose among what the credential allows. What it does not allow looks as if it did not exist.
    public Caller enter(Credential credential, Headers headers) {
        Grant grant = credential.grant();
        String tenant = named(headers, TENANT_HEADER).orElse(grant.tenant());
        boolean allowed = credential.kind() == Credential.Kind.OPERATOR || tenant.equals(grant.tenant());
        if (!allowed || registry.tenant(tenant).isEmpty()) {
            throw Refusals.noTenant();
        }
        String kb = named(headers, KB_HEADER)
                .orElse(
                        grant.reaches(Scope.DEFAULT_NAME)
                                ? Scope.DEFAULT_NAME
                                : grant.kbs().getFirst());
        if (!grant.reaches(kb) || !Scope.isName(kb) || !registry.exists(new Scope(tenant, kb))) {
            throw Refusals.noKnowledgeBase();
        }
        return new Caller(credential, new Scope(tenant, kb));
    }

    static Optional<String> named(Headers headers, String header) {
        return headers.get(header).map(String::strip).filter(name -> !name.isEmpty());
    }

    private Optional<Credential> byKey(String offered) {
        String key = offered.strip();
        if (Secrets.isKey(key, firstKeyHash)) {
            return Optional.of(OPERATOR);
        }
        return after(KEY_PREFIX, key)
                .flatMap(rest -> registry.key(rest.split("-", 2)[0]))
                .filter(stored -> Secrets.isKey(key, stored.secretHash()))
                .map(stored -> new Credential(Credential.Kind.SERVICE, stored.key(), stored.grant(), stored.rate()));
    }

    private Optional<Credential> byPassword(String basic, Headers headers, Address address) {
        String[] parts;
        try {
            parts = new String(Base64.getDecoder().decode(basic.strip()), UTF_8).split(":", 2);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
        return parts.length < 2
                ? Optional.empty()
                : Optional.of(
                        Credential.of(passwords.signIn(parts[0], parts[1], named(headers, TENANT_HEADER), address)));
    }

    private static Optional<String> after(String prefix, String text) {
        return text.regionMatches(true, 0, prefix, 0, prefix.length())
                ? Optional.of(text.substring(prefix.length()))
                : Optional.empty();
    }

    private static SluiceException unauthorized(String cause) {
        return new SluiceException(
                ErrorCode.UNAUTHORIZED,
                cause + " Send a key as `Authorization: Bearer KEY` or `X-API-Key: KEY`, or sign in as a user. "
                        + "On the server, `sluice key` prints the first key.");
    }
}
