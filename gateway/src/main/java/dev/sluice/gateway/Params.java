package dev.sluice.gateway;

import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The query parameters of a request. The static methods read a field of a body by the same rules.
public final class Params {
    private static final int MOST_NAMES = 100;
    private static final int LONGEST_NAME = 128;

    private final Context context;

    Params(Context context) {
        this.context = context;
    }

    public List<String> all(String name) {
        return context.queryParams(name);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(context.queryParam(name)).filter(value -> !value.isEmpty());
    }

    /// One that is a whole number from `min` to `max`.
    public int number(String name, int fallback, int min, int max) {
        String text = text(name).orElse(Integer.toString(fallback));
        if (!text.matches("[0-9]{1,10}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
            throw Refusals.invalid("`" + name + "` must be a whole number from " + min + " to " + max + ".");
        }
        return Integer.parseInt(text);
    }

    /// One that is the name of a constant, in any case.
    public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        return text(name).map(text -> choice(name, text, type));
    }

    /// The constant that a caller named, in any case, or a refusal that lists the choices.
    public static <E extends Enum<E>> E choice(String field, String text, Class<E> type) {
        StringJoiner choices = new StringJoiner(", ");
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equalsIgnoreCase(text)) {
                return constant;
            }
            choices.add(constant.name().toLowerCase(Locale.ROOT));
        }
        throw Refusals.invalid("`" + field + "` must be one of " + choices + ".");
    }

    /// One that is `true` or `false`, and false if absent.
    public boolean flag(String name) {
        return text(name).map(text -> flag(name, text)).orElse(false);
    }

    public static boolean flag(String field, String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "1", "yes", "on" -> true;
            case "false", "0", "no", "off", "" -> false;
            default -> throw Refusals.invalid("`" + field + "` must be true or false.");
        };
    }

    /// A list of groups or knowledge bases, sorted and with each name once.
    public static List<String> names(String field, @Nullable List<@Nullable String> sent) {
        if (sent == null) {
            return List.of();
        }
        Set<String> names = new TreeSet<>();
        for (String name : sent) {
            if (name == null || name.isBlank() || name.length() > LONGEST_NAME || sent.size() > MOST_NAMES) {
                throw Refusals.invalid("`" + field + "` takes up to " + MOST_NAMES + " names of 1 to " + LONGEST_NAME
                        + " characters.");
            }
            names.add(name.strip());
        }
        return List.copyOf(names);
    }
}
