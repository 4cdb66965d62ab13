package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Runs client commands in a folder, against one knowledge base.
record Cli(Api api, Path folder) {
    TestingServer.Run run(String... arguments) throws IOException, InterruptedException {
        return new TestingServer(folder)
                .run(Stream.concat(
                                Stream.of(arguments),
                                Stream.of(
                                        "--url",
                                        "127.0.0.1:" + api.port(),
                                        "--key",
                                        api.key(),
                                        "--tenant",
                                        api.tenant(),
                                        "--kb",
                                        api.kb()))
                        .toArray(String[]::new));
    }

    /// What a command that must succeed prints with `--json`.
    JsonNode json(String... arguments) throws IOException, InterruptedException {
        TestingServer.Run run =
                run(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new));
        assertThat(run.exit()).as(run.out() + run.err()).isZero();
        return Json.MAPPER.readTree(run.out());
    }

    /// Standard error of a command that must fail.
    String failure(String... arguments) throws IOException, InterruptedException {
        TestingServer.Run run = run(arguments);
        assertThat(run.exit()).as(run.out() + run.err()).isOne();
        return run.err();
    }

    /// @param content text or bytes
    Path write(String name, Object content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, content instanceof String text ? Samples.utf8(text) : (byte[]) content);
    }
}
