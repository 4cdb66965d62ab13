package dev.sluice.app;

import dev.sluice.models.testing.TestingModelServer;
import java.nio.file.Path;
import java.util.Locale;

/// A server whose LLM, embeddings and reranker are one stand-in.
final class ModelledServer {
    private ModelledServer() {}

    /// @param settings further names and values of environment variables, in turn
    static TestingServer of(Path folder, TestingModelServer standIn, String... settings) {
        TestingServer server = new TestingServer(folder, settings);
        standIn.settings()
                .forEach((key, value) -> server.environment.putIfAbsent(
                        "SLUICE_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        return server;
    }
}
