package dev.sluice.store;

import dev.sluice.core.ErrorCode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Which documents to list. Ties in the order are broken by id.
///
/// @param statuses those to list; empty for all
/// @param trackId lists only those whose latest version came with this upload
/// @param pathPart lists only those whose path holds this text, in any case
/// @param failure lists only those that failed for this reason
public record DocumentQuery(
        Set<Status> statuses,
        @Nullable String trackId,
        @Nullable String pathPart,
        @Nullable ErrorCode failure,
        Order order,
        boolean descending,
        int offset,
        int limit) {
    public static final int MAX_PATH_PART = 200;

    public DocumentQuery(
            Set<Status> statuses, @Nullable String trackId, Order order, boolean descending, int offset, int limit) {
        this(statuses, trackId, null, null, order, descending, offset, limit);
    }

    /// The form in which paths and `pathPart` are compared. Some systems store an accent apart from its letter.
    public static String fold(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    public enum Order {
        CREATED_AT,
        UPDATED_AT,
        ID,
        FILE_PATH
    }
}
