package dev.sluice.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.View;
import io.javalin.http.Context;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/// Finds out who is calling, and in which knowledge base.
final class Callers {
    private static final String BEARER = "Bearer ";

    private final byte[] keyHash;

    Callers(String apiKey) {
        this.keyHash = hash(apiKey);
    }

    /// What the request's credential lets it see.
    View admit(Context context) {
        String authorization = requireNonNullElse(context.header("Authorization"), "");
        String bearer = authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? authorization.substring(BEARER.length())
                : null;
        String apiKey = context.header("X-API-Key");
        if (!isKey(bearer) && !isKey(apiKey)) {
            String cause = bearer == null && apiKey == null ? "No API key was sent." : "The API key is not valid.";
            throw new SluiceException(
                    ErrorCode.UNAUTHORIZED,
                    cause
                            + " Send the one that `sluice key` prints, as `Authorization: Bearer KEY` or `X-API-Key: KEY`.");
        }
        return View.whole(new Scope(
                name(context, "X-Tenant-ID", ErrorCode.TENANT_NOT_FOUND),
                name(context, "X-KB-ID", ErrorCode.KB_NOT_FOUND)));
    }

    private boolean isKey(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(keyHash, hash(offered.strip()));
    }

    private static String name(Context context, String header, ErrorCode unknown) {
        String name = requireNonNullElse(context.header(header), "").strip();
        if (name.isEmpty()) {
            return Scope.DEFAULT_NAME;
        }
        if (!Scope.isName(name)) {
            throw new SluiceException(
                    unknown,
                    header + " must be a UUID or a name of up to 64 letters, digits, dots, dashes and underscores.");
        }
        return name;
    }

    private static byte[] hash(String secret) {
        return Ids.sha256().digest(secret.getBytes(UTF_8));
    }
}
