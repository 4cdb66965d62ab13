package dev.sluice.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/// Issues the ids of uploads. They are signed, so every node knows one from the moment that it is returned, before
/// any store has heard of it.
public final class TrackIds {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss").withZone(ZoneOffset.UTC);
    private static final Pattern FORM = Pattern.compile("(track_([0-9]{8}_[0-9]{6})_[0-9a-f]{12})([0-9a-f]{16})");
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key;
    private final InstantSource clock;

    /// @param secret the same on every node, and unknown to callers
    public TrackIds(String secret, InstantSource clock) {
        this.key = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
        this.clock = clock;
    }

    public String issue(Scope scope) {
        String id = "track_" + TIME.format(clock.instant()) + "_" + Ids.random(6);
        return id + signature(scope, id);
    }

    /// When the id was issued, if it was issued for this knowledge base.
    public Optional<Instant> issuedAt(Scope scope, String id) {
        Matcher parts = FORM.matcher(id);
        boolean signed = parts.matches()
                && MessageDigest.isEqual(
                        signature(scope, parts.group(1)).getBytes(UTF_8),
                        parts.group(3).getBytes(UTF_8));
        return signed ? Optional.of(TIME.parse(parts.group(2), Instant::from)) : Optional.empty();
    }

    private String signature(Scope scope, String id) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return HexFormat.of().formatHex(mac.doFinal((scope.key() + "/" + id).getBytes(UTF_8)), 0, 8);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
