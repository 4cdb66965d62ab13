package dev.sluice.app.client;

import dev.sluice.app.DataFolder;
import dev.sluice.app.Sluice;
import dev.sluice.core.settings.Settings;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/// `sluice key`.
@CommandLine.Command(
        name = "key",
        description = "Prints the first API key.",
        footer = {"", "Example:", "  curl -H \"X-API-Key: $(sluice key)\" http://127.0.0.1:9621/documents"})
public final class KeyCommand implements Runnable {
    @Mixin
    Connection connection = new Connection();

    @Override
    public void run() {
        Settings settings = Sluice.settings();
        DataFolder folder = DataFolder.of(settings);
        String key = connection
                .key(settings, connection.local(settings))
                .or(folder::generatedKey)
                .orElseThrow(() -> new CommandFailure("There is no key in " + folder.root()
                        + " yet. `sluice up` generates one when it first starts."));
        if (connection.json) {
            Terminal.printJson(Map.of("key", key));
        } else {
            System.out.println(key);
        }
    }
}
