package dev.sluice.models.remote;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Problem;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// What the calls to one service have shown. Thread-safe.
public final class ServiceHealth {
    private static final Logger LOG = LoggerFactory.getLogger(ServiceHealth.class);

    /// @param status `connected` until a call fails; then, until one succeeds, `unavailable`, `rate_limited` or
    ///     `refused`
    /// @param lastFailure stays after the service has recovered
    public record Report(
            String status,
            @Nullable Problem lastFailure,
            @Nullable Instant lastFailureAt) {
        public static final Report CONNECTED = new Report("connected", null, null);
        public static final Report NOT_CONFIGURED = new Report("not_configured", null, null);

        /// Why the service cannot be used now.
        public Optional<Problem> outage() {
            return status.equals(CONNECTED.status) ? Optional.empty() : Optional.ofNullable(lastFailure);
        }
    }

    private final String name;
    private Report report = Report.CONNECTED;

    ServiceHealth(String name) {
        this.name = name;
    }

    synchronized Report report() {
        return report;
    }

    /// Whether the last call failed, and within this time.
    synchronized boolean failedWithin(Duration time) {
        return report.outage().isPresent()
                && requireNonNull(report.lastFailureAt()).plus(time).isAfter(Instant.now());
    }

    synchronized void succeeded() {
        if (report.outage().isPresent()) {
            LOG.info("{} answers again.", name);
            report = new Report(Report.CONNECTED.status(), report.lastFailure(), report.lastFailureAt());
        }
    }

    synchronized void failed(ModelException failure) {
        if (failure.kind() == ModelException.Kind.CANCELLED) {
            return;
        }
        if (!report.outage().equals(Optional.of(failure.problem()))) {
            LOG.warn("{}", failure.problem().detail());
        }
        String status = switch (failure.kind()) {
            case LIMITED -> "rate_limited";
            case MISCONFIGURED, REJECTED -> "refused";
            case DOWN, CANCELLED -> "unavailable";
        };
        report = new Report(status, failure.problem(), Instant.now());
    }
}
