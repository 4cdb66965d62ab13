package dev.sluice.core.settings;

import dev.sluice.core.StartupException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/// The settings in force, all checked on construction.
public final class Settings {
    private final Map<String, String> texts;
    private final Map<String, Object> values = new HashMap<>();

    private Settings(Map<String, String> texts) {
        this.texts = new TreeMap<>(texts);
        Set<String> unknown = new TreeSet<>(texts.keySet());
        for (Setting<?> setting : Keys.all()) {
            unknown.remove(setting.key());
            String given = texts.getOrDefault(setting.key(), "").strip();
            String text = given.isEmpty() ? setting.defaultText() : given;
            if (text != null) {
                values.put(setting.key(), parse(setting, text));
            }
        }
        unknown.removeIf(key -> key.startsWith(Keys.KAFKA_CLIENT_PREFIX));
        if (!unknown.isEmpty()) {
            throw new StartupException(
                    "Unknown setting " + String.join(", ", unknown) + ". The settings are listed in docs/settings.md.");
        }
    }

    /// The defaults, with these keys changed.
    public static Settings of(Map<String, String> texts) {
        return new Settings(texts);
    }

    /// Reads the file, if there is one, then the environment, which wins.
    public static Settings load(Path file, Map<String, String> environment) {
        Map<String, String> texts = new HashMap<>();
        if (Files.exists(file)) {
            Properties properties = new Properties();
            try {
                // Windows editors put a byte order mark before the first key.
                properties.load(new StringReader(Files.readString(file).replace("\uFEFF", "")));
            } catch (IOException | IllegalArgumentException e) {
                throw new StartupException("Cannot read " + file + " as UTF-8 properties: " + e, e);
            }
            properties.stringPropertyNames().forEach(key -> texts.put(key, properties.getProperty(key)));
        }
        for (Setting<?> setting : Keys.all()) {
            String text = environment.getOrDefault(setting.variable(), "");
            if (!text.isBlank()) {
                texts.put(setting.key(), text);
            }
        }
        String kafkaClient = Setting.variableFor(Keys.KAFKA_CLIENT_PREFIX);
        environment.forEach((name, text) -> {
            if (name.startsWith(kafkaClient)) {
                String property = name.substring(kafkaClient.length())
                        .toLowerCase(Locale.ROOT)
                        .replace('_', '.');
                texts.put(Keys.KAFKA_CLIENT_PREFIX + property, text);
            }
        });
        return new Settings(texts);
    }

    /// These settings with some keys changed.
    public Settings with(Map<String, String> changes) {
        Map<String, String> changed = new HashMap<>(texts);
        changed.putAll(changes);
        return new Settings(changed);
    }

    /// The value of a setting that has a default.
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow(() -> new IllegalArgumentException(setting.key() + " has no default"));
    }

    @SuppressWarnings("unchecked") // Each value came from the parser of the setting under whose key it lies.
    public <T> Optional<T> find(Setting<T> setting) {
        return Optional.ofNullable((T) values.get(setting.key()));
    }

    /// Whether the user gave the setting a value.
    public boolean isSet(Setting<?> setting) {
        return !text(setting).isEmpty();
    }

    String text(Setting<?> setting) {
        return texts.getOrDefault(setting.key(), "").strip();
    }

    /// The `kafka.client.*` settings, without that prefix.
    public Map<String, String> kafkaClient() {
        Map<String, String> client = new HashMap<>();
        texts.forEach((key, text) -> {
            if (key.startsWith(Keys.KAFKA_CLIENT_PREFIX)) {
                client.put(key.substring(Keys.KAFKA_CLIENT_PREFIX.length()), text);
            }
        });
        return client;
    }

    private static Object parse(Setting<?> setting, String text) {
        try {
            return setting.parser().apply(text);
        } catch (IllegalArgumentException e) {
            // A URL may hold a password or a key.
            String shown = setting.secret() || setting.key().endsWith("url") ? "" : "=" + text;
            throw new StartupException("Bad setting " + setting.key() + shown + ": " + e.getMessage() + ".", e);
        }
    }
}
