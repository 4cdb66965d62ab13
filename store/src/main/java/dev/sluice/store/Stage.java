package dev.sluice.store;

import java.util.Locale;

/// Where in the pipeline a document is. It is finer than a [Status].
public enum Stage {
    QUEUED(Status.PENDING),
    PARSING(Status.PROCESSING),
    /// Searchable, and waiting for its vectors.
    EMBEDDING(Status.PROCESSING),
    /// Searchable and embedded, and waiting for an LLM's graph.
    EXTRACTING(Status.PROCESSING),
    PROCESSED(Status.PROCESSED),
    FAILED(Status.FAILED);

    private final Status status;

    Stage(Status status) {
        this.status = status;
    }

    public Status status() {
        return status;
    }

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
