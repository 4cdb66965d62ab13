package dev.sluice.core;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// A failure whose message is meant for the user.
public final class SluiceException extends RuntimeException {
    private static final Duration USUAL_WAIT = Duration.ofSeconds(2);

    private final Duration retryAfter;
    private final ErrorCode code;
    private final String detail;

    public SluiceException(ErrorCode code, String detail) {
        this(code, detail, null);
    }

    public SluiceException(ErrorCode code, String detail, @Nullable Throwable cause) {
        this(code, detail, cause, USUAL_WAIT);
    }

    public SluiceException(ErrorCode code, String detail, @Nullable Throwable cause, Duration retryAfter) {
        super(detail, cause);
        this.retryAfter = retryAfter;
        this.code = code;
        this.detail = detail;
    }

    public ErrorCode code() {
        return code;
    }

    /// When to try again, if the code [is transient][ErrorCode#isTransient].
    public Duration retryAfter() {
        return retryAfter;
    }

    public Problem problem() {
        return new Problem(code, detail);
    }

    @Override
    public String getMessage() {
        return detail;
    }
}
