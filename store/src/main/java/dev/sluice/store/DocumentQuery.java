package dev.sluice.store;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Which documents to list. Ties in the order are broken by id.
///
/// @param statuses those to list; empty for all
/// @param trackId lists only those whose latest version came with this upload
public record DocumentQuery(
        Set<Status> statuses, @Nullable String trackId, Order order, boolean descending, int offset, int limit) {
    public enum Order {
        CREATED_AT,
        UPDATED_AT,
        ID,
        FILE_PATH
    }
}
