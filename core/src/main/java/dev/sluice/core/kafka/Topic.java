package dev.sluice.core.kafka;

import dev.sluice.core.records.BlobRef;

/// The topics, named without their prefix. [dev.sluice.core.records] says what each carries.
public enum Topic {
    /// Keyed by knowledge base. A queue: truncated once it is consumed.
    COMMANDS(false),
    /// Spread over all partitions. A queue.
    JOBS(false),
    /// Keyed by document. A queue of its own, so that a slow LLM holds up no job.
    EXTRACTIONS(false),
    /// Uploaded and unpacked files, in segments, until they are parsed.
    BLOBS(true),
    /// The chunks of every live document, in segments.
    KNOWLEDGE(true),
    /// The state of every document and upload.
    CATALOG(true),
    /// Tenants, knowledge bases, keys, users, and the tokens that each node has spent. One partition.
    ACCESS(true),
    /// Kept for `audit.keep`. One partition.
    AUDIT(false),
    /// Public: uploads and deletes from other programs, keyed by external id. A queue.
    INBOX(false),
    /// Public: CloudEvents, keyed by document. Kept for `events.keep`.
    EVENTS(false);

    private final boolean compacted;

    Topic(boolean compacted) {
        this.compacted = compacted;
    }

    public boolean compacted() {
        return compacted;
    }

    /// Whether other programs read or write it, so that it may hold nothing but its documented records.
    public boolean isPublic() {
        return this == INBOX || this == EVENTS;
    }

    public static Topic of(BlobRef.Kind kind) {
        return switch (kind) {
            case FILE -> BLOBS;
            case CHUNKS -> KNOWLEDGE;
        };
    }
}
