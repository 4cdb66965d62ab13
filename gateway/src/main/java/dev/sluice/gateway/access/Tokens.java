package dev.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.source.ImmutableSecret;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.StartupException;
import dev.sluice.core.records.AccessEntry.Grant;
import dev.sluice.core.records.AccessEntry.Role;
import dev.sluice.core.records.AccessEntry.User;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.net.MalformedURLException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Issues and checks JSON Web Tokens: Sluice's own, and those of the issuer at `auth.jwks-url`.
public final class Tokens {
    static final Duration LIFETIME = Duration.ofHours(12);

    private static final String TENANT = "tenant";
    private static final String OPERATOR = "operator";

    /// Ties a token to the password that earned it, so that changing or removing that ends the token.
    private static final String STAMP = "stamp";

    private final Registry registry;
    private final Settings settings;
    private final InstantSource clock;
    private final byte[] signingKey;
    private final DefaultJWTProcessor<SecurityContext> own;
    private final @Nullable DefaultJWTProcessor<SecurityContext> outside;

    /// @param secret the same on every node, and unknown to callers
    public Tokens(Registry registry, Settings settings, String secret, InstantSource clock) {
        this.registry = registry;
        this.settings = settings;
        this.clock = clock;
        this.signingKey = Ids.sha256().digest(("tokens " + secret).getBytes(UTF_8));
        this.own = processor(Set.of(JWSAlgorithm.HS256), new ImmutableSecret<>(signingKey), null);
        this.outside = settings.find(Keys.JWKS_URL)
                .map(url -> processor(
                        Stream.concat(JWSAlgorithm.Family.RSA.stream(), JWSAlgorithm.Family.EC.stream())
                                .collect(Collectors.toSet()),
                        published(url),
                        settings.find(Keys.JWT_ISSUER).orElse(null)))
                .orElse(null);
    }

    String issue(User user) {
        return sign(new JWTClaimsSet.Builder()
                .subject(user.name())
                .claim(TENANT, user.grant().tenant())
                .claim(STAMP, Ids.hash(user.passwordHash())));
    }

    /// Stands for the first key, so that a browser need not hold it. Changing that key ends the token.
    String issueForOperator() {
        return sign(new JWTClaimsSet.Builder().subject(Callers.OPERATOR.id()).claim(OPERATOR, true));
    }

    private String sign(JWTClaimsSet.Builder claims) {
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                claims.expirationTime(Date.from(clock.instant().plus(LIFETIME))).build());
        try {
            token.sign(new MACSigner(signingKey));
        } catch (JOSEException e) {
            throw new IllegalStateException("Every JDK has HMAC-SHA-256", e);
        }
        return token.serialize();
    }

    /// Empty if the text is no token, or not a valid one.
    Optional<Credential> check(String text) {
        try {
            SignedJWT token = SignedJWT.parse(text);
            if (JWSAlgorithm.HS256.equals(token.getHeader().getAlgorithm())) {
                return ours(own.process(token, null));
            }
            return outside == null ? Optional.empty() : theirs(outside.process(token, null));
        } catch (KeySourceException e) {
            throw new SluiceException(
                    ErrorCode.UNAVAILABLE,
                    "The issuer's keys cannot be fetched from " + Keys.JWKS_URL.key() + ". Try again.",
                    e);
        } catch (ParseException | BadJOSEException | JOSEException e) {
            return Optional.empty();
        }
    }

    private Optional<Credential> ours(JWTClaimsSet claims) {
        if (Boolean.TRUE.equals(claims.getClaim(OPERATOR))) {
            return Optional.of(Callers.OPERATOR);
        }
        return registry.usersNamed(claims.getSubject()).stream()
                .filter(user -> Ids.hash(user.passwordHash()).equals(claims.getClaim(STAMP)))
                .findFirst()
                .map(Credential::of);
    }

    /// A token that was made for another service is refused. With no claims of its own, a user reads the default
    /// tenant.
    private Optional<Credential> theirs(JWTClaimsSet claims) throws ParseException {
        String tenant = requireNonNullElse(claims.getStringClaim(TENANT), Scope.DEFAULT_NAME);
        boolean forUs = claims.getAudience().contains(settings.get(Keys.JWT_AUDIENCE))
                || (claims.getAudience().isEmpty() && !settings.isSet(Keys.JWT_AUDIENCE));
        if (!forUs || !Scope.isName(tenant)) {
            return Optional.empty();
        }
        String named = claims.getStringClaim("role");
        Role role = Stream.of(Role.values())
                .filter(one -> one.name().equalsIgnoreCase(named))
                .findFirst()
                .orElse(Role.READ);
        Grant grant = new Grant(tenant, role, list(claims, "kbs"), list(claims, "groups"));
        return Optional.of(
                new Credential(Credential.Kind.USER, "jwt/" + claims.getSubject() + "/" + tenant, grant, null));
    }

    private static List<String> list(JWTClaimsSet claims, String name) throws ParseException {
        List<String> values =
                claims.getClaim(name) instanceof String one ? List.of(one) : claims.getStringListClaim(name);
        return values == null
                ? List.of()
                : values.stream()
                        .filter(value -> value != null && !value.isEmpty())
                        .toList();
    }

    private DefaultJWTProcessor<SecurityContext> processor(
            Set<JWSAlgorithm> algorithms, JWKSource<SecurityContext> keys, @Nullable String issuer) {
        DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
        processor.setJWSTypeVerifier((_, _) -> {});
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(algorithms, keys));
        processor.setJWTClaimsSetVerifier(
                new DefaultJWTClaimsVerifier<>(
                        issuer == null
                                ? null
                                : new JWTClaimsSet.Builder().issuer(issuer).build(),
                        Set.of("sub", "exp")) {
                    @Override
                    protected Date currentTime() {
                        return Date.from(clock.instant());
                    }
                });
        return processor;
    }

    private static JWKSource<SecurityContext> published(URI url) {
        try {
            return JWKSourceBuilder.create(url.toURL(), new DefaultResourceRetriever(5_000, 5_000, 1 << 20))
                    .outageTolerant(true)
                    .build();
        } catch (MalformedURLException e) {
            throw new StartupException("Bad setting " + Keys.JWKS_URL.key() + ": expected an http or https URL.");
        }
    }
}
