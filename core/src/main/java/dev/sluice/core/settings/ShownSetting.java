package dev.sluice.core.settings;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A setting in force, as it may be shown: with no secret in it.
///
/// @param value as the user wrote it, or the default; null if there is neither
/// @param changed whether the user gave it
public record ShownSetting(
        String key, String variable, @Nullable String value, boolean changed, String description) {
    private static final String MASK = "••••••";

    public static List<ShownSetting> all(Settings settings) {
        return Stream.concat(
                        Keys.all().stream().map(setting -> of(setting, settings)),
                        settings.kafkaClient().keySet().stream().sorted().map(ShownSetting::ofKafkaClient))
                .toList();
    }

    private static ShownSetting of(Setting<?> setting, Settings settings) {
        boolean changed = settings.isSet(setting);
        String value = changed ? masked(setting, settings) : setting.defaultText();
        return new ShownSetting(setting.key(), setting.variable(), value, changed, setting.description());
    }

    /// Some services take their key in a URL's path or query, so no path but the usual `/v1` is shown.
    private static String masked(Setting<?> setting, Settings settings) {
        return setting.secret()
                ? MASK
                : settings.text(setting).replaceFirst("(://[^/?]*+)(?!/v1/?$)[/?].+", "$1/" + MASK);
    }

    /// Sluice cannot tell which of these are secret.
    private static ShownSetting ofKafkaClient(String property) {
        String key = Keys.KAFKA_CLIENT_PREFIX + property;
        return new ShownSetting(key, Setting.variableFor(key), MASK, true, "Passed to every Kafka client.");
    }
}
