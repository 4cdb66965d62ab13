package dev.sluice.core.records;

import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What an uploader says of a file. An archive's entries inherit it, with their own path.
///
/// @param path a name to show, never a place on disk
/// @param metadata strings, numbers and booleans
/// @param groups who may see the document; empty for everyone in the knowledge base
public record Label(String path, @Nullable String externalId, Map<String, Object> metadata, List<String> groups) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028\\u2029]");

    /// The path of an upload of this name. The same name reads the same whichever system spelled it.
    public static String spelled(String name) {
        return Normalizer.normalize(CONTROL.matcher(name).replaceAll(" "), Normalizer.Form.NFC);
    }

    /// This label with what a parser found, such as a mail's sender. The uploader's values win.
    public Label withFound(Map<String, String> found) {
        Map<String, Object> merged = new LinkedHashMap<>(found);
        merged.putAll(metadata);
        return new Label(path, externalId, merged, groups);
    }
}
