package dev.sluice.app.client;

import dev.sluice.core.Json;
import java.io.Console;
import java.util.regex.Pattern;

/// Makes text from documents and servers safe to print: a terminal would obey the escapes in it.
public final class Terminal {
    private static final String UNSAFE = "\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069";
    private static final Pattern IN_LINE = Pattern.compile("[" + UNSAFE + "]");
    private static final Pattern IN_TEXT = Pattern.compile("[" + UNSAFE + "&&[^\\n\\t]]");

    private Terminal() {}

    public static String line(String text) {
        return IN_LINE.matcher(text).replaceAll(" ");
    }

    static String text(String text) {
        return IN_TEXT.matcher(text).replaceAll(" ");
    }

    /// Prints JSON, with the control characters that JSON itself would leave alone escaped too.
    static void printJson(Object value) {
        String json = Json.MAPPER.writeValueAsString(value);
        System.out.println(IN_LINE.matcher(json)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0))));
    }

    @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again where there is no terminal.
    static boolean isInteractive() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }
}
