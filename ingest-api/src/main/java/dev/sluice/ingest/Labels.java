package dev.sluice.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Json;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Units;
import dev.sluice.gateway.JsonInput;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.Refusals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Checks what a caller says of its texts or files. Each list is absent, or has one element for each item.
///
/// @param metadata for every item, under what `metadatas` gives it
record Labels(
        @Nullable List<@Nullable String> externalIds,
        @Nullable Map<String, @Nullable Object> metadata,
        @Nullable List<@Nullable Map<String, @Nullable Object>> metadatas,
        @Nullable List<@Nullable String> groups) {
    private static final int MAX_NAME = 1_024;
    private static final int MAX_METADATA_BYTES = 8 << 10;

    List<Label> of(List<String> names) {
        checkSize("external_ids", externalIds, names.size());
        checkSize("metadatas", metadatas, names.size());
        List<String> allowed = Params.names("allowed_groups", groups);
        List<Label> labels = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            String externalId = externalIds == null ? null : externalIds.get(index);
            labels.add(new Label(
                    Label.spelled(bounded("A file name", names.get(index))),
                    externalId == null || externalId.isBlank() ? null : bounded("An external_id", externalId),
                    merged(metadatas == null ? null : metadatas.get(index)),
                    allowed));
        }
        return labels;
    }

    static void checkSize(String field, @Nullable List<?> list, int items) {
        if (list != null && list.size() != items) {
            throw Refusals.invalid(
                    "`" + field + "` has " + list.size() + " elements for " + items + " items. Give one for each.");
        }
    }

    /// A list that was sent as text: as one JSON array, or value by value.
    ///
    /// @param what names it in a refusal
    /// @param commas whether a value may hold several
    static @Nullable List<@Nullable String> list(String what, List<String> values, boolean commas) {
        if (values.isEmpty() || (values.size() == 1 && values.getFirst().isBlank())) {
            return null;
        }
        List<@Nullable String> list = new ArrayList<>();
        if (values.size() == 1 && values.getFirst().strip().startsWith("[")) {
            Collections.addAll(list, JsonInput.read(values.getFirst().getBytes(UTF_8), String[].class, what));
        } else {
            values.forEach(value -> Collections.addAll(list, commas ? value.split(",") : new String[] {value}));
        }
        return list;
    }

    private Map<String, Object> merged(@Nullable Map<String, @Nullable Object> own) {
        Map<String, Object> flat = new TreeMap<>();
        copyFlat(metadata, flat);
        copyFlat(own, flat);
        if (!flat.isEmpty() && Json.MAPPER.writeValueAsBytes(flat).length > MAX_METADATA_BYTES) {
            throw Refusals.invalid("A document's metadata may be " + Units.size(MAX_METADATA_BYTES)
                    + " of JSON. Put longer text in the document.");
        }
        return flat;
    }

    private static void copyFlat(@Nullable Map<String, @Nullable Object> from, Map<String, Object> to) {
        if (from == null) {
            return;
        }
        from.forEach((key, value) -> {
            if (value instanceof Map || value instanceof List) {
                throw Refusals.invalid("Metadata is a flat object: its values are strings, numbers and booleans.");
            }
            if (value != null) {
                to.put(key, value);
            }
        });
    }

    private static String bounded(String what, String text) {
        if (text.length() > MAX_NAME) {
            throw Refusals.invalid(
                    what + " may have " + MAX_NAME + " characters, and this one has " + text.length() + ".");
        }
        return text;
    }
}
