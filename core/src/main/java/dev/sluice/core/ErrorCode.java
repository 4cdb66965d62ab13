package dev.sluice.core;

/// Every `error_code` that users meet, with the HTTP status that it has when it refuses a request.
public enum ErrorCode {
    // A request is refused.
    INVALID_REQUEST(400),
    INVALID_QUERY(422),
    VALIDATION_ERROR(422),
    BATCH_TOO_LARGE(400),
    LLM_NOT_CONFIGURED(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    QUOTA_EXCEEDED(403),
    NOT_FOUND(404),
    DOCUMENT_NOT_FOUND(404),
    TRACK_NOT_FOUND(404),
    TENANT_NOT_FOUND(404),
    KB_NOT_FOUND(404),
    ENTITY_NOT_FOUND(404),
    RELATION_NOT_FOUND(404),
    ALREADY_EXISTS(400),
    REQUEST_TIMEOUT(408),
    EVENTS_EXPIRED(410),
    PAYLOAD_TOO_LARGE(413),
    UNSUPPORTED_ENCODING(415),
    BACKLOG_FULL(429),
    RATE_LIMITED(429),
    TOKENS_SPENT(429),
    INTERNAL_ERROR(500),
    UNAVAILABLE(503),
    LLM_UNAVAILABLE(503),
    EMBEDDING_UNAVAILABLE(503),
    RERANK_UNAVAILABLE(503),

    // An archive is rejected whole. Inside a document, the first four fail that document alone.
    TOO_MANY_ENTRIES,
    ENTRY_TOO_LARGE,
    UNPACKED_TOO_LARGE,
    NESTED_TOO_DEEP,
    UNPACK_TIMEOUT,

    // A document fails alone.
    PARSE_TIMEOUT,
    PARSE_MEMORY,
    PARSER_CRASHED,
    TEXT_TOO_LARGE,
    ENCRYPTED,
    CORRUPT,
    NO_TEXT,
    UNSUPPORTED_TYPE,
    PROCESSING_FAILED,
    UNREADABLE,

    // A file is skipped. UNSUPPORTED_TYPE and NO_TEXT serve here too.
    SYSTEM_FILE,
    HIDDEN_FILE,
    EMPTY_FILE,
    NOT_A_FILE,
    EXCLUDED,
    SUPERSEDED,
    DELETED,

    // An answer has a warning. The three codes of model services serve here too.
    ANSWER_CUT_OFF,

    // A document is processed, with a warning.
    PAGES_NOT_READ,
    PARTLY_READ,
    GRAPH_BY_RULES,
    SAME_NAME;

    private final int status;

    ErrorCode() {
        this(422);
    }

    ErrorCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    /// Whether this is one of the budgets that an archive keeps or breaks as a whole.
    public boolean isArchiveBudget() {
        return compareTo(TOO_MANY_ENTRIES) >= 0 && compareTo(UNPACK_TIMEOUT) <= 0;
    }

    /// Whether the same request may succeed later.
    public boolean isTransient() {
        return status == 429 || status == 503;
    }
}
