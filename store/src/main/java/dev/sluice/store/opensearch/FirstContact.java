package dev.sluice.store.opensearch;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.SluiceException;
import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.MissingNode;

/// Tells a cluster that is still starting from one that will never do, and says what to change.
final class FirstContact {
    private static final Logger LOG = LoggerFactory.getLogger(FirstContact.class);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final String URL = Keys.OPENSEARCH_URL.key();

    private FirstContact() {}

    /// Tries until the first requests succeed.
    ///
    /// @throws StartupException at once if waiting cannot help, and else when patience runs out
    static void await(URI url, Duration patience, Connection connection, Runnable requests) {
        long deadline = System.nanoTime() + patience.toNanos();
        for (boolean first = true; ; first = false) {
            try {
                if (!connection.send("GET", "/", "", Index.READ_TIME).has("cluster_name")) {
                    throw new Refusal(404, MissingNode.getInstance()).failure();
                }
                requests.run();
                return;
            } catch (SluiceException e) {
                Throwable cause = requireNonNullElse(e.getCause(), e);
                String remedy = remedy(cause);
                if (remedy != null) {
                    throw new StartupException("Cannot use OpenSearch at " + url + ": " + remedy, e);
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new StartupException(
                            "OpenSearch at " + url + " was not available within " + patience.toSeconds() + " s ("
                                    + describe(cause) + "). Start it, or correct " + URL + ".",
                            e);
                }
                if (first) {
                    LOG.info("Waiting for OpenSearch at {} ({}).", url, describe(cause));
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private static @Nullable String remedy(Throwable cause) {
        return switch (cause) {
            case SSLException tls ->
                "TLS failed (" + tls.getMessage() + "). Check https in " + URL
                        + ", and that Java trusts the certificate: see docs/opensearch.md.";
            case Refusal refusal
            when refusal.status == 401 ->
                "it does not accept " + Keys.STORE_USER.key() + " and " + Keys.STORE_PASSWORD.key() + ".";
            case Refusal refusal
            when refusal.status == 403 ->
                Keys.STORE_USER.key() + " lacks a permission that docs/opensearch.md lists. " + refusal.reason;
            case Refusal refusal when refusal.reason.contains("index.knn") -> "it lacks the k-NN plugin. Install that.";
            case Refusal refusal when refusal.status >= 500 || refusal.status == 429 -> null;
            case Refusal refusal when refusal.status == 400 && !refusal.reason.isEmpty() -> refusal.reason;
            case Refusal _ -> "what answers there is not the root of an OpenSearch cluster. Correct " + URL + ".";
            default -> null;
        };
    }

    private static String describe(Throwable cause) {
        return requireNonNullElse(cause.getMessage(), "no connection");
    }
}
