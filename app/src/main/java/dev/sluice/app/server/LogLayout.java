package dev.sluice.app.server;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import dev.sluice.core.Json;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes a log event with the ids that belong to it. No text that it holds, an exception's included, can begin a
/// line, so a user cannot forge one.
final class LogLayout extends LayoutBase<ILoggingEvent> {
    enum Style {
        /// For someone who watches the console.
        BRIEF,
        TEXT,
        JSON
    }

    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'").withZone(ZoneOffset.UTC);

    private final Style style;

    LogLayout(Style style) {
        this.style = style;
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        Map<String, Object> ids = new LinkedHashMap<>(event.getMDCPropertyMap());
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs().forEach(pair -> ids.put(pair.key, pair.value));
        }
        return (style == Style.JSON ? json(event, ids) : text(event, ids)) + "\n";
    }

    private static String json(ILoggingEvent event, Map<String, Object> ids) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("time", TIME.format(event.getInstant()));
        line.put("level", event.getLevel().toString());
        line.put("logger", event.getLoggerName());
        line.put("message", event.getFormattedMessage());
        line.putAll(ids);
        if (event.getThrowableProxy() != null) {
            line.put("exception", ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
        return plain(Json.MAPPER.writeValueAsString(line));
    }

    private String text(ILoggingEvent event, Map<String, Object> ids) {
        boolean brief = style == Style.BRIEF;
        String logger = event.getLoggerName();
        StringBuilder line = new StringBuilder((brief ? CLOCK : TIME).format(event.getInstant()))
                .append(' ')
                .append((event.getLevel() + "  ").substring(0, 5))
                .append(' ')
                .append(brief ? "" : logger.substring(logger.lastIndexOf('.') + 1) + " ")
                .append(event.getFormattedMessage());
        ids.forEach((name, id) -> line.append(' ').append(name).append('=').append(id));
        IThrowableProxy failure = event.getThrowableProxy();
        Stream<String> trace = failure == null
                ? Stream.empty()
                : ThrowableProxyUtil.asString(failure).lines();
        return Stream.concat(Stream.of(line.toString()), trace.limit(brief ? 2 : Long.MAX_VALUE))
                .map(LogLayout::plain)
                .collect(Collectors.joining("\n  | "));
    }

    private static String plain(String text) {
        StringBuilder plain = new StringBuilder(text);
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if ((Character.isISOControl(c) && c != '\t') || c == '\u2028' || c == '\u2029') {
                plain.setCharAt(at, '?');
            }
        }
        return plain.toString();
    }
}
