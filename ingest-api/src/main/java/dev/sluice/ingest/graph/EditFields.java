package dev.sluice.ingest.graph;

import dev.sluice.core.Names;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.gateway.Refusals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Checks the names and properties that a caller sends in an edit.
public final class EditFields {
    /// The most entities in one merge.
    public static final int MOST_NAMES = 1000;

    private static final int MOST_PROPERTIES = 50;
    private static final int LONGEST_TEXT = 10_000;

    /// Clients send back what they read. These are not theirs to set.
    private static final Set<String> DERIVED =
            Set.of("entity_name", "entity_id", "mentions", "source", "target", "src_id", "tgt_id", "created_at");

    private EditFields() {}

    static String name(String field, @Nullable Object value) {
        if (value instanceof String name
                && name.length() <= Names.MAX_CHARS
                && !Names.key(name).isEmpty()
                && name.strip().chars().noneMatch(Character::isISOControl)) {
            return name.strip();
        }
        throw refusal(
                field, "a name on one line, with a letter or digit and at most " + Names.MAX_CHARS + " characters");
    }

    static List<String> names(String field, @Nullable List<Object> values) {
        if (values == null || values.isEmpty() || values.size() > MOST_NAMES) {
            throw refusal(field, "a list of 1 to " + MOST_NAMES + " names");
        }
        return values.stream().map(value -> name(field, value)).toList();
    }

    public static Map<String, Object> properties(String field, @Nullable Map<String, @Nullable Object> values) {
        if (values == null || values.size() > MOST_PROPERTIES) {
            throw refusal(field, "an object with at most " + MOST_PROPERTIES + " properties");
        }
        Map<String, Object> properties = new LinkedHashMap<>();
        values.forEach((key, value) -> {
            if (key.length() > Names.MAX_CHARS) {
                throw refusal(field, "an object whose keys have at most " + Names.MAX_CHARS + " characters");
            } else if (value != null && !DERIVED.contains(key)) {
                properties.put(key, property(field, key, value));
            }
        });
        return properties;
    }

    private static Object property(String field, String key, Object value) {
        boolean text = value instanceof String words && words.length() <= LONGEST_TEXT;
        boolean number = value instanceof Number given && Double.isFinite(given.doubleValue());
        return switch (key) {
            case GraphEdit.TYPE -> name(field + "." + key, value);
            case GraphEdit.WEIGHT -> checked(number, value, field + "." + key, "a number");
            case GraphEdit.DESCRIPTION, GraphEdit.KEYWORDS ->
                checked(text, value, field + "." + key, "a text of at most " + LONGEST_TEXT + " characters");
            default ->
                checked(
                        text || number || value instanceof Boolean,
                        value,
                        field,
                        "a flat object of numbers, booleans and texts of at most " + LONGEST_TEXT + " characters");
        };
    }

    private static Object checked(boolean valid, Object value, String field, String expected) {
        if (!valid) {
            throw refusal(field, expected);
        }
        return value;
    }

    private static SluiceException refusal(String field, String expected) {
        return Refusals.invalid("`" + field + "` must be " + expected + ".");
    }
}
