package dev.sluice.core.settings;

import dev.sluice.core.Scope;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Reads the values of settings, other than [Units]. A refusal says what was expected, and never repeats the text.
final class Parsers {
    private Parsers() {}

    static URI url(String text) {
        return uri(text, "https?://[^/?#@\\s]+([/?]\\S*)?", "a URL such as http://localhost:11434/v1");
    }

    static URI openSearchUrl(String text) {
        return uri(
                text,
                "https?://[^/?#@,\\s]+(/[^?#,\\s]*)?",
                "one URL such as https://localhost:9200, with no user or password in it");
    }

    static Map<String, String> users(String text) {
        Map<String, String> users = new LinkedHashMap<>();
        for (String pair : list(text)) {
            String[] parts = pair.split(":", 2);
            if (parts.length < 2
                    || parts[1].isEmpty()
                    || !Keys.USER_NAME.matcher(parts[0]).matches()) {
                throw new IllegalArgumentException("expected name:password pairs, separated by commas");
            }
            users.put(parts[0], parts[1]);
        }
        return users;
    }

    static String publicKb(String text) {
        if (!Scope.isName(text) || text.equalsIgnoreCase(Scope.DEFAULT_NAME)) {
            throw new IllegalArgumentException(
                    "expected a short name other than `default`, where uploads go that name no knowledge base");
        }
        return text;
    }

    static int port(String text) {
        int port = Units.parseCount(text);
        if (port > 65_535) {
            throw new IllegalArgumentException("a port is at most 65535");
        }
        return port;
    }

    static List<String> list(String text) {
        return Stream.of(text.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    static Charset charset(String text) {
        try {
            return Charset.forName(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected a charset such as cp866, GBK or Shift_JIS", e);
        }
    }

    static String ocrLanguages(String text) {
        return matching(text.replaceAll("[,\\s]+", "+"), "\\w[\\w/]*(\\+\\w[\\w/]*)*", "names such as eng or eng+deu");
    }

    static String webhookSecret(String text) {
        return matching(
                text,
                "(whsec_)?([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?",
                "whsec_ and 24 to 64 bytes in base64, such as `echo whsec_$(openssl rand -base64 32)` prints");
    }

    static String topicPrefix(String text) {
        return matching(text, "[A-Za-z0-9._-]{1,100}", "letters, digits, dots, dashes and underscores");
    }

    private static URI uri(String text, String pattern, String expected) {
        try {
            return new URI(matching(text, pattern, expected));
        } catch (URISyntaxException quotesTheText) {
            throw new IllegalArgumentException("expected " + expected + ", with special characters percent-encoded");
        }
    }

    static String matching(String text, String pattern, String expected) {
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException("expected " + expected);
        }
        return text;
    }
}
