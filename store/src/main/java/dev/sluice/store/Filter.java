package dev.sluice.store;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Narrows a search to the documents that meet every condition given.
///
/// @param documentIds null for any document
/// @param metadata values are compared as text, so `2024` equals `"2024"`
public record Filter(
        @Nullable Set<String> documentIds, @Nullable String pathPrefix, Map<String, Object> metadata) {
    public static final Filter NONE = new Filter(null, null, Map.of());

    /// The most that a filter may hold.
    public static final int MAX_PREFIX_CHARS = 1000;

    public static final int MAX_METADATA_KEYS = 50;

    /// The text that a value of metadata is compared as.
    public static String text(Object value) {
        return value instanceof Double number && number == number.longValue()
                ? Long.toString(number.longValue())
                : value.toString();
    }
}
