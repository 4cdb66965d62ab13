package dev.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Ids;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/// Hashes keys and passwords, and compares them in constant time.
final class Secrets {
    private static final int ITERATIONS = 600_000;

    private Secrets() {}

    static String hashKey(String key) {
        return HexFormat.of().formatHex(Ids.sha256().digest(key.getBytes(UTF_8)));
    }

    static boolean isKey(String offered, String hash) {
        return MessageDigest.isEqual(hashKey(offered).getBytes(UTF_8), hash.getBytes(UTF_8));
    }

    /// `iterations:salt:hash`, by PBKDF2 with HMAC-SHA-256.
    static String hashPassword(String password) {
        return derive(password, ITERATIONS, Ids.random(16));
    }

    static boolean isPassword(String offered, String hash) {
        String[] parts = hash.split(":");
        return MessageDigest.isEqual(
                derive(offered, Integer.parseInt(parts[0]), parts[1]).getBytes(UTF_8), hash.getBytes(UTF_8));
    }

    private static String derive(String password, int iterations, String salt) {
        try {
            byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt.getBytes(UTF_8), iterations, 256))
                    .getEncoded();
            return iterations + ":" + salt + ":" + HexFormat.of().formatHex(hash);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has PBKDF2", e);
        }
    }
}
