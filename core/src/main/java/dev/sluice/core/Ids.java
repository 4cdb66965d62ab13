package dev.sluice.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// How documents get their ids. An id is a hash of what makes the document itself, so any node can give it at once.
public final class Ids {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Ids() {}

    /// An upload is identified by its external id if it has one, else by its name and bytes.
    public static String upload(Scope scope, @Nullable String externalId, String path, String sha256) {
        return "doc-"
                + (externalId == null ? hash(scope.key(), "named", path, sha256) : hash(scope.key(), "id", externalId));
    }

    /// An archive's entry is identified by its place there.
    ///
    /// @param occurrence how many earlier entries of the archive have the same path
    public static String entry(String uploadId, String pathInArchive, int occurrence) {
        return "doc-" + hash(uploadId, pathInArchive, Integer.toString(occurrence));
    }

    public static String chunk(String documentId, int ordinal) {
        String number = Integer.toString(ordinal);
        return documentId + "-chunk-" + "0".repeat(Math.max(0, 3 - number.length())) + number;
    }

    public static String documentOf(String chunkId) {
        return chunkId.substring(0, chunkId.lastIndexOf("-chunk-"));
    }

    /// 128 bits of SHA-256 over the parts, in hex. Lengths are hashed too, so parts cannot run into each other.
    public static String hash(String... parts) {
        MessageDigest digest = sha256();
        for (String part : parts) {
            byte[] bytes = part.getBytes(UTF_8);
            digest.update(
                    ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            digest.update(bytes);
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 16);
    }

    /// Unguessable bytes, in hex.
    public static String random(int bytes) {
        byte[] value = new byte[bytes];
        RANDOM.nextBytes(value);
        return HexFormat.of().formatHex(value);
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
