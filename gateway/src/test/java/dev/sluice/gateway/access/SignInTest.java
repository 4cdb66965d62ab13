package dev.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.records.AccessEntry.Grant;
import dev.sluice.core.records.AccessEntry.Role;
import dev.sluice.core.records.AccessEntry.User;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Address;
import dev.sluice.gateway.TestingClock;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.Rates;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SignInTest {
    private static final Address HERE = new Address("192.0.2.1", "192.0.2.0/24");

    private final TestingClock clock = new TestingClock();
    private final Registry registry = TestingClock.registry();
    private final Caches caches = new Caches(clock);
    private final Settings settings =
            Settings.of(Map.of("auth.users", "analyst:pass:word", "rate.failed-sign-ins", "2"));
    private final Passwords passwords = new Passwords(registry, new Rates(caches, () -> 1, clock), caches, settings);

    @Test
    void wrongPasswordsLockAnAddressOutForAMinuteAndNoOther() {
        passwords.createFromSettings(settings, clock);
        for (String name : List.of("analyst", "nobody")) {
            assertThatThrownBy(() -> passwords.signIn(name, "guess", Optional.empty(), HERE))
                    .hasMessage("The name or the password is wrong.");
        }

        assertThatThrownBy(() -> signIn(HERE)).hasMessageContaining("rate.failed-sign-ins");
        assertThat(signIn(new Address("192.0.2.2", HERE.subnet())).grant().role())
                .isEqualTo(Role.WRITE);
        clock.pass(Duration.ofMinutes(1));
        assertThat(signIn(HERE).passwordHash()).doesNotContain("pass");
    }

    @Test
    void ourTokenEndsWithItsTimeOrItsUser() {
        passwords.createFromSettings(settings, clock);
        Tokens tokens = new Tokens(registry, settings, "secret", clock);
        String old = tokens.issue(signIn(HERE));
        assertThat(tokens.check(old)).isPresent();
        assertThat(new Tokens(registry, settings, "another secret", clock).check(old))
                .isEmpty();
        clock.pass(Tokens.LIFETIME.plusMinutes(2));
        assertThat(tokens.check(old)).isEmpty();

        String fresh = tokens.issue(signIn(HERE));
        passwords.createFromSettings(Settings.of(Map.of()), clock);
        assertThat(tokens.check(fresh)).isEmpty();
    }

    @Test
    void anOutsideTokenNeedsTheIssuersSignatureAndOurAudience() throws Exception {
        ECKey key = new ECKeyGenerator(Curve.P_256).generate();
        HttpServer issuer =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    try (exchange) {
                        exchange.sendResponseHeaders(200, 0);
                        exchange.getResponseBody()
                                .write(new JWKSet(key.toPublicJWK()).toString().getBytes(UTF_8));
                    }
                });
        issuer.start();
        try {
            Tokens tokens = new Tokens(
                    registry,
                    Settings.of(Map.of(
                            "auth.jwks-url",
                            "http://127.0.0.1:" + issuer.getAddress().getPort() + "/keys",
                            "auth.jwt-issuer",
                            "idp")),
                    "secret",
                    clock);

            assertThat(tokens.check(signed(key, claims())).orElseThrow().grant())
                    .isEqualTo(new Grant("default", Role.READ, List.of(), List.of()));
            assertThat(tokens.check(signed(
                                    key,
                                    claims().audience("sluice")
                                            .claim("tenant", "acme")
                                            .claim("role", "write")
                                            .claim("groups", List.of("hr"))))
                            .orElseThrow()
                            .grant())
                    .isEqualTo(new Grant("acme", Role.WRITE, List.of(), List.of("hr")));
            assertThat(tokens.check(signed(key, claims().audience("another-service"))))
                    .isEmpty();
            assertThat(tokens.check(signed(key, claims().issuer("another")))).isEmpty();
            assertThat(tokens.check(signed(key, claims().expirationTime(null)))).isEmpty();
            assertThat(tokens.check(signed(new ECKeyGenerator(Curve.P_256).generate(), claims())))
                    .isEmpty();
            assertThat(tokens.check(new PlainJWT(claims().build()).serialize())).isEmpty();
        } finally {
            issuer.stop(0);
        }
    }

    private User signIn(Address from) {
        return passwords.signIn("analyst", "pass:word", Optional.empty(), from);
    }

    private JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .subject("analyst")
                .issuer("idp")
                .expirationTime(Date.from(clock.instant().plusSeconds(300)));
    }

    private static String signed(ECKey key, JWTClaimsSet.Builder claims) throws JOSEException {
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.ES256), claims.build());
        token.sign(new ECDSASigner(key));
        return token.serialize();
    }
}
