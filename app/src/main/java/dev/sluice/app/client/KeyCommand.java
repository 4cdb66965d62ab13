package dev.sluice.app.client;

import dev.sluice.app.DataFolder;
import dev.sluice.app.Sluice;
import dev.sluice.core.settings.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

/// `sluice key`.
@CommandLine.Command(
        name = "key",
        description = "Prints the first API key, or manages the keys of services.",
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

    @CommandLine.Command(name = "create", description = "Creates a key and prints it, this once.")
    void create(
            @Mixin Connection server,
            @Mixin GrantOptions grant,
            @CommandLine.Parameters(paramLabel = "NAME", description = "What the key is for.") String name,
            @CommandLine.Option(names = "--rate", description = "Requests a minute. By default, no limit.") @Nullable
                    Integer rate) {
        Map<String, Object> body = grant.body(name, server);
        if (rate != null) {
            body.put("rate", rate);
        }
        JsonNode created = server.open().post("/admin/keys", body);
        server.print(created, created.path("key").asString());
    }

    @CommandLine.Command(name = "list", description = "Lists the tenant's keys.")
    void list(@Mixin Connection server) {
        server.printTable(server.open().get("/admin/keys"), "keys", "id", "name", "role", "kbs", "groups", "rate");
    }

    @CommandLine.Command(name = "revoke", description = "Ends a key, at once.")
    void revoke(
            @Mixin Connection server,
            @CommandLine.Parameters(paramLabel = "ID", description = "As `sluice key list` shows it.") String id) {
        server.print(server.open().delete("/admin/keys/" + Client.segment(id)), "Revoked " + id);
    }
}
