package dev.sluice.events.webhook;

import static java.util.Objects.requireNonNullElse;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.sluice.core.StartupException;
import dev.sluice.core.records.Event;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.events.Published;
import dev.sluice.gateway.Product;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The operator's endpoint. Thread-safe.
public final class Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(Receiver.class);
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final long LONGEST_WISH_SECONDS = 600;

    /// @param why for the log: it holds neither the URL, which may have a token in it, nor the receiver's words
    /// @param pause how long the receiver has asked to be left alone
    record Failure(String why, Duration pause) {}

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Executors.newVirtualThreadPerTaskExecutor())
            .build();
    private final AtomicBoolean gone = new AtomicBoolean();
    private final URI url;
    private final Webhook signer;

    private Receiver(URI url, Webhook signer) {
        this.url = url;
        this.signer = signer;
    }

    /// The one that the settings name, if any.
    public static Optional<Receiver> of(Settings settings) {
        return settings.find(Keys.WEBHOOK_URL).map(url -> {
            if (url.getHost() == null) {
                throw new StartupException("Bad setting " + Keys.WEBHOOK_URL.key()
                        + ": a host's name has only letters, digits, dots and dashes.");
            }
            try {
                return new Receiver(
                        url, new Webhook(settings.find(Keys.WEBHOOK_SECRET).orElse("")));
            } catch (EmptyWebhookSecretException e) {
                throw new StartupException(
                        Keys.WEBHOOK_URL.key() + " needs " + Keys.WEBHOOK_SECRET.key()
                                + ", to sign with. `echo whsec_$(openssl rand -base64 32)` makes one.",
                        e);
            }
        });
    }

    /// Whether it has answered 410, which asks for no more events.
    boolean isGone() {
        return gone.get();
    }

    /// Makes one attempt. Only a 2xx is a delivery, and no redirect is followed.
    Optional<Failure> post(Published published) throws InterruptedException {
        CompletableFuture<HttpResponse<Void>> answer =
                http.sendAsync(request(published), HttpResponse.BodyHandlers.discarding());
        try {
            HttpResponse<Void> response = answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            if (response.statusCode() == HttpURLConnection.HTTP_GONE && !gone.getAndSet(true)) {
                LOG.error(
                        "The webhook answered 410, so this node posts no more events until it is restarted. Check {}.",
                        Keys.WEBHOOK_URL.key());
            }
            long wish = response.headers()
                    .firstValue("Retry-After")
                    .filter(text -> text.matches("[0-9]{1,9}"))
                    .map(Long::valueOf)
                    .orElse(0L);
            return response.statusCode() / 100 == 2
                    ? Optional.empty()
                    : Optional.of(new Failure(
                            "status " + response.statusCode(),
                            Duration.ofSeconds(Math.min(wish, LONGEST_WISH_SECONDS))));
        } catch (ExecutionException | TimeoutException e) {
            return Optional.of(
                    new Failure(requireNonNullElse(e.getCause(), e).getClass().getSimpleName(), Duration.ZERO));
        } finally {
            answer.cancel(true);
        }
    }

    private HttpRequest request(Published published) {
        String id = published.event().id();
        long now = Instant.now().getEpochSecond();
        try {
            return HttpRequest.newBuilder(url)
                    .header("Content-Type", Event.CONTENT_TYPE)
                    .header("User-Agent", "Sluice/" + Product.VERSION)
                    .header("webhook-id", id)
                    .header("webhook-timestamp", Long.toString(now))
                    .header("webhook-signature", signer.sign(id, now, published.json()))
                    .POST(HttpRequest.BodyPublishers.ofString(published.json()))
                    .build();
        } catch (WebhookSigningException e) {
            throw new IllegalStateException("Every JDK has HMAC-SHA256", e);
        }
    }
}
