package dev.sluice.app.client;

import dev.sluice.core.Json;
import java.io.Console;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/// Makes text from documents and servers safe to print: a terminal would obey the escapes in it.
public final class Terminal {
    private static final String UNSAFE = "\\p{Cc}\\u061C\\u200E\\u200F\\u2028-\\u202E\\u2066-\\u2069";
    private static final Pattern IN_LINE = Pattern.compile("[" + UNSAFE + "]");
    private static final Pattern IN_TEXT = Pattern.compile("[" + UNSAFE + "&&[^\\n\\t]]");

    private static final Set<String> NOTED = ConcurrentHashMap.newKeySet();

    private Terminal() {}

    public static void print(String line) {
        System.out.println(line(line));
    }

    /// Says on standard error why the command fails.
    public static void fail(String reason) {
        note("sluice: " + reason);
    }

    /// Says something that is no part of the result.
    static void note(String line) {
        System.err.println(line(line));
    }

    static void noteOnce(String topic, String line) {
        if (NOTED.add(topic)) {
            note(line);
        }
    }

    public static String line(String text) {
        return IN_LINE.matcher(text).replaceAll(" ");
    }

    public static String text(String text) {
        return IN_TEXT.matcher(text).replaceAll(" ");
    }

    static void printJson(Object value) {
        System.out.println(json(value));
    }

    /// Prints an object with one list, an item at a time.
    static void printJson(String list, Iterator<?> items) {
        System.out.print("{" + json(list) + ":[");
        while (items.hasNext()) {
            System.out.print(json(items.next()) + (items.hasNext() ? "," : ""));
        }
        System.out.println("]}");
    }

    /// The control characters that JSON itself would leave alone are escaped too.
    private static String json(Object value) {
        return IN_LINE.matcher(Json.MAPPER.writeValueAsString(value))
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    static void printTable(JsonNode items, List<String> fields) {
        List<List<String>> rows = new ArrayList<>(List.of(
                fields.stream().map(field -> field.toUpperCase(Locale.ROOT)).toList()));
        items.forEach(item ->
                rows.add(fields.stream().map(field -> cell(item.path(field))).toList()));
        String format = IntStream.range(0, fields.size())
                .mapToObj(column -> "%-"
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining("  "));
        rows.forEach(
                row -> System.out.println(String.format(format, row.toArray()).stripTrailing()));
    }

    private static String cell(JsonNode value) {
        String text = value.isArray()
                ? value.valueStream().map(JsonNode::asString).collect(Collectors.joining(","))
                : value.asString("");
        return text.isEmpty() ? "-" : line(text);
    }

    @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again where there is no terminal.
    static boolean isInteractive() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }
}
