package dev.sluice.benchmarks;

import dev.sluice.core.settings.Setting;
import dev.sluice.models.testing.TestingModelServer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/// Points a server's LLM and embeddings at a stand-in in this process.
final class StandIn {
    private StandIn() {}

    static Map<String, String> environment(TestingModelServer models, String... services) {
        Map<String, String> environment = new HashMap<>();
        models.settings().forEach((key, value) -> {
            if (Stream.of(services).anyMatch(key::startsWith)) {
                environment.put(Setting.variableFor(key), value);
            }
        });
        return environment;
    }
}
