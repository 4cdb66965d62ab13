package dev.sluice.core.settings;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Sizes, times and counts as users write and read them.
public final class Units {
    private static final Pattern QUANTITY = Pattern.compile("(-?[0-9]+)\\s*([A-Za-z]*)");
    private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB");
    private static final Map<String, Long> BYTES = Map.of(
            "",
            1L,
            "b",
            1L,
            "kib",
            1L << 10,
            "mib",
            1L << 20,
            "gib",
            1L << 30,
            "tib",
            1L << 40,
            "kb",
            1_000L,
            "mb",
            1_000_000L,
            "gb",
            1_000_000_000L,
            "tb",
            1_000_000_000_000L);
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    private Units() {}

    public static long parseSize(String text) {
        return parse(text, BYTES, "a size such as 512MiB, or a number of bytes");
    }

    public static Duration parseTime(String text) {
        return Duration.ofMillis(parse(text, MILLIS, "a time with its unit, such as 500ms, 120s, 10m, 6h or 7d"));
    }

    public static long parseLong(String text) {
        return parse(text, Map.of("", 1L), "a whole number");
    }

    public static int parseCount(String text) {
        long count = parseLong(text);
        if (count > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("it is too large");
        }
        return (int) count;
    }

    /// A size for a message: exact where it is a whole number of a unit, else to one decimal.
    public static String size(long bytes) {
        int unit = Math.min(SIZES.size() - 1, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        long scale = 1L << (10 * unit);
        return bytes % scale == 0
                ? bytes / scale + " " + (unit == 0 ? "bytes" : SIZES.get(unit))
                : String.format(Locale.ROOT, "%.1f %s", (double) bytes / scale, SIZES.get(unit));
    }

    /// A time for a message.
    public static String time(Duration time) {
        long millis = time.toMillis();
        if (millis % 1000 != 0) {
            return millis + " ms";
        }
        return millis >= 300_000 && millis % 60_000 == 0 ? time.toMinutes() + " min" : time.toSeconds() + " s";
    }

    private static long parse(String text, Map<String, Long> units, String expected) {
        Matcher matcher = QUANTITY.matcher(text);
        Long scale = matcher.matches() ? units.get(matcher.group(2).toLowerCase(Locale.ROOT)) : null;
        if (scale == null) {
            throw new IllegalArgumentException("expected " + expected);
        }
        try {
            long value = Math.multiplyExact(Long.parseLong(matcher.group(1)), (long) scale);
            if (value <= 0) {
                throw new IllegalArgumentException("it must be more than zero");
            }
            return value;
        } catch (ArithmeticException | NumberFormatException e) {
            throw new IllegalArgumentException("it is too large", e);
        }
    }
}
