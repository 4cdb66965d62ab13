package dev.sluice.core.parsing;

import dev.sluice.core.Problem;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a parser learned of a document, beside its text.
///
/// @param title the title in its metadata, if it has a useful one
/// @param metadata facts to filter by, such as a mail's sender and date
/// @param embeddedBytes the size of its attachments and embedded files
public record Reading(
        String mediaType,
        @Nullable String title,
        Map<String, String> metadata,
        List<Problem> warnings,
        long embeddedBytes) {}
