package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import java.time.Duration;

/// Refusals that routes of several modules give.
public final class Refusals {
    public static final Duration LEAST_TIME = Duration.ofMillis(200);

    private Refusals() {}

    /// Makes a refusal by rate, injection or budget no quicker to probe than an answer. Requests run on virtual
    /// threads, so the wait holds no platform thread.
    public static void slowDown() {
        try {
            Thread.sleep(LEAST_TIME);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static SluiceException invalid(String detail) {
        return new SluiceException(ErrorCode.VALIDATION_ERROR, detail);
    }

    public static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw invalid(otherwise);
        }
    }

    /// @param limit a sentence that names the limit and its value
    public static SluiceException tooMany(String limit, Duration wait) {
        return new SluiceException(
                ErrorCode.RATE_LIMITED, limit + " Try again after the time in Retry-After.", null, wait);
    }

    public static SluiceException notForVisitors(String what) {
        return new SluiceException(
                ErrorCode.FORBIDDEN, "A visitor may not use " + what + ". Leave that out, or sign in.");
    }

    public static SluiceException noTenant() {
        return new SluiceException(
                ErrorCode.TENANT_NOT_FOUND, "There is no such tenant. Check X-Tenant-ID, or leave it out.");
    }

    public static SluiceException noKnowledgeBase() {
        return new SluiceException(
                ErrorCode.KB_NOT_FOUND,
                "There is no such knowledge base. GET /kbs lists them, and `sluice kb create` makes one.");
    }

    public static SluiceException noDocument() {
        return new SluiceException(
                ErrorCode.DOCUMENT_NOT_FOUND,
                "This knowledge base has no such document. GET /documents lists their ids.");
    }

    public static SluiceException noTrack() {
        return new SluiceException(
                ErrorCode.TRACK_NOT_FOUND,
                "This knowledge base has no such track. A track is forgotten " + Keys.KEEP_TRACKS.key()
                        + " after it ends.");
    }
}
