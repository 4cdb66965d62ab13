package dev.sluice.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import dev.sluice.core.metrics.Trail;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/// The server's log: Sluice's own lines on the console, and those with the libraries' warnings in ten files of
/// 100 MiB.
final class Logs {

    private Logs() {}

    static void start(Path folder, boolean json) {
        start(folder, json, 100L << 20);
    }

    static void start(Path folder, boolean json, long fileBytes) {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();

        RollingFileAppender<ILoggingEvent> file = new RollingFileAppender<>();
        file.setContext(context);
        file.setFile(folder.resolve("sluice.log").toString());
        FixedWindowRollingPolicy rolling = new FixedWindowRollingPolicy();
        rolling.setContext(context);
        rolling.setParent(file);
        rolling.setFileNamePattern(folder.toString().replaceAll("[()%]", "\\\\$0") + "/sluice.%i.log");
        rolling.setMaxIndex(9);
        rolling.start();
        SizeBasedTriggeringPolicy<ILoggingEvent> trigger = new SizeBasedTriggeringPolicy<>();
        trigger.setContext(context);
        trigger.setMaxFileSize(new FileSize(fileBytes));
        trigger.setCheckIncrement(Duration.buildByMilliseconds(0));
        trigger.start();
        file.setRollingPolicy(rolling);
        file.setTriggeringPolicy(trigger);
        attach(context, Logger.ROOT_LOGGER_NAME, Level.WARN, file, json ? LogLayout.Style.JSON : LogLayout.Style.TEXT);

        // It warns of each retry, and one transaction routinely has to wait for the one before.
        context.getLogger("org.apache.kafka.clients.producer.internals.Sender").setLevel(Level.ERROR);

        // It quotes callers' messages, and they are told of their mistakes themselves.
        context.getLogger("io.modelcontextprotocol").setLevel(Level.OFF);

        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setTarget("System.err");
        attach(context, "dev.sluice", Level.INFO, console, json ? LogLayout.Style.JSON : LogLayout.Style.BRIEF);
        if (!json) {
            // A line for each document would bury what someone at the console is there to see.
            context.getLogger(Trail.class).setAdditive(false);
            context.getLogger(Trail.class).addAppender(file);
        }
    }

    private static void attach(
            LoggerContext context,
            String name,
            Level level,
            OutputStreamAppender<ILoggingEvent> appender,
            LogLayout.Style style) {
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setContext(context);
        encoder.setCharset(UTF_8);
        encoder.setLayout(new LogLayout(style));
        encoder.start();
        appender.setEncoder(encoder);
        appender.start();
        context.getLogger(name).setLevel(level);
        context.getLogger(name).addAppender(appender);
    }
}
