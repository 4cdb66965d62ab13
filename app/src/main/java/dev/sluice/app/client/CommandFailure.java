package dev.sluice.app.client;

/// Ends a client command with one line that names the cause and the remedy.
public final class CommandFailure extends RuntimeException {
    public CommandFailure(String message) {
        super(message);
    }

    public CommandFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
