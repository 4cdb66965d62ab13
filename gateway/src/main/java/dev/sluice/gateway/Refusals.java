package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;

/// Refusals that routes of several modules give.
public final class Refusals {
    private Refusals() {}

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
