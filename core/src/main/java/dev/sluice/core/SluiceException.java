package dev.sluice.core;

import org.jspecify.annotations.Nullable;

/// A failure whose message is meant for the user.
public final class SluiceException extends RuntimeException {
    private final ErrorCode code;
    private final String detail;

    public SluiceException(ErrorCode code, String detail) {
        this(code, detail, null);
    }

    public SluiceException(ErrorCode code, String detail, @Nullable Throwable cause) {
        super(detail, cause);
        this.code = code;
        this.detail = detail;
    }

    public ErrorCode code() {
        return code;
    }

    public Problem problem() {
        return new Problem(code, detail);
    }

    @Override
    public String getMessage() {
        return detail;
    }
}
