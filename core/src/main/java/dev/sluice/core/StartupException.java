package dev.sluice.core;

/// A reason not to start. The command prints its message as one line, so the message names the remedy.
public final class StartupException extends RuntimeException {
    public StartupException(String message) {
        super(message);
    }

    public StartupException(String message, Throwable cause) {
        super(message, cause);
    }
}
