package dev.sluice.core.settings;

import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One setting's declaration.
///
/// @param defaultText the default as a user would write it, or null if the setting is unset by default
/// @param parser turns a user's text into the value, or throws [IllegalArgumentException] with the reason
public record Setting<T>(
        String key, @Nullable String defaultText, Function<String, T> parser, boolean secret, String description) {

    /// The name in the environment: `limits.entry-size` is `SLUICE_LIMITS_ENTRY_SIZE`.
    public String variable() {
        return variableFor(key);
    }

    public static String variableFor(String key) {
        return "SLUICE_" + key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
    }
}
