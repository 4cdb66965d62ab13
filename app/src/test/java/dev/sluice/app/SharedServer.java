package dev.sluice.app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/// Gives each test an [Api] on an empty knowledge base of one server, which has small limits and several partitions.
final class SharedServer implements ParameterResolver {
    static final int BODY_SIZE = 256 << 10;
    static final int UPLOAD_SIZE = 4 << 20;

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return Set.of(Api.class, TestingServer.class)
                .contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        TestingServer server = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(TestingServer.class, _ -> start(), TestingServer.class);
        return parameter.getParameter().getType() == Api.class ? server.api.fresh() : server;
    }

    private static Path inputs(Path folder) throws IOException {
        Path inputs = Files.createDirectories(folder.resolve("inputs/2024")).getParent();
        Files.writeString(inputs.resolve("2024/weir.txt"), "The weir was mended in spring.");
        Files.writeString(inputs.resolve(".env"), "TOKEN=secret");
        return inputs;
    }

    private static TestingServer start() {
        try {
            Path folder = Files.createTempDirectory(TestingServer.RELEASE.getParent(), "shared-server");
            TestingServer server = new TestingServer(
                    folder,
                    "SLUICE_KAFKA_PARTITIONS",
                    "3",
                    "SLUICE_LIMITS_BODY_SIZE",
                    Integer.toString(BODY_SIZE),
                    "SLUICE_LIMITS_UPLOAD_SIZE",
                    Integer.toString(UPLOAD_SIZE),
                    "SLUICE_LIMITS_BATCH_ITEMS",
                    "20",
                    "SLUICE_LIMITS_ARCHIVE_ENTRIES",
                    "300",
                    "SLUICE_LIMITS_ENTRY_SIZE",
                    "8MiB",
                    "SLUICE_LIMITS_UNPACKED_SIZE",
                    "12MiB",
                    "SLUICE_INGEST_INPUT_DIR",
                    inputs(folder).toString(),
                    "SLUICE_HTTP_IDLE_TIME",
                    "3s");
            server.environment.put("SLUICE_JAVA_OPTS", "");
            server.environment.putAll(OutsideKafka.start(folder.resolve("broker")));
            return server.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
