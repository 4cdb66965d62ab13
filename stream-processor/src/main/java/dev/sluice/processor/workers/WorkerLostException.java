package dev.sluice.processor.workers;

/// A worker gave no usable answer, and is not used again.
public final class WorkerLostException extends RuntimeException {
    public enum Reason {
        /// It ran past its time limit.
        TIMEOUT,
        /// Its heap ran out.
        MEMORY,
        /// The disk of its scratch folder is nearly full.
        DISK_FULL,
        /// The runner stopped it, to make room or to shut down.
        STOPPED,
        /// It died by itself, or broke the protocol.
        CRASHED
    }

    private final Reason reason;

    WorkerLostException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
