package dev.sluice.models.remote;

import dev.sluice.core.settings.Settings;
import dev.sluice.models.testing.TestingModelServer;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

abstract class RemoteTestBase {
    final TestingModelServer standIn = new TestingModelServer();
    ModelServices services;

    /// @param settings keys and values, in turn
    ModelServices connect(String... settings) {
        Map<String, String> all = standIn.settings();
        for (int index = 0; index < settings.length; index += 2) {
            all.put(settings[index], settings[index + 1]);
        }
        services = new ModelServices(Settings.of(all));
        return services;
    }

    @AfterEach
    void close() {
        if (services != null) {
            services.close();
        }
        standIn.close();
    }
}
