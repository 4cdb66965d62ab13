package dev.sluice.core.metrics;

import dev.sluice.core.ErrorCode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The log lines by which a request is followed to its track, and a track to its documents. They hold ids and codes,
/// and no names or text.
public final class Trail {
    public static final String REQUEST_ID = "request_id";
    public static final String TRACK_ID = "track_id";
    public static final String DOCUMENT_ID = "doc_id";

    private static final Logger LOG = LoggerFactory.getLogger(Trail.class);

    private Trail() {}

    /// The thread that serves a request adds that request's id.
    public static void accepted(String trackId, int items) {
        LOG.atInfo().addKeyValue(TRACK_ID, trackId).addKeyValue("items", items).log("Upload accepted");
    }

    public static void processed(String trackId, String documentId) {
        LOG.atInfo()
                .addKeyValue(TRACK_ID, trackId)
                .addKeyValue(DOCUMENT_ID, documentId)
                .log("Document processed");
    }

    public static void failed(String trackId, String documentId, ErrorCode reason) {
        LOG.atWarn()
                .addKeyValue(TRACK_ID, trackId)
                .addKeyValue(DOCUMENT_ID, documentId)
                .addKeyValue("error_code", reason)
                .log("Document failed");
    }
}
