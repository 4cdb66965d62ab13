package dev.sluice.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/// `sluice user`.
@CommandLine.Command(
        name = "user",
        description = "Manages a tenant's users.",
        footer = {"", "Example:", "  sluice user create analyst --role write --groups finance"})
public final class UserCommand {
    @CommandLine.Command(
            name = "create",
            description = "Creates a user. The password is asked for, or read from standard input.")
    void create(@Mixin Connection server, @Mixin GrantOptions grant, @Parameters(paramLabel = "NAME") String name)
            throws IOException {
        Map<String, Object> body = grant.body(name, server);
        body.put("password", password());
        server.print(server.open().post("/admin/users", body), "Created " + name);
    }

    @CommandLine.Command(name = "list", description = "Lists the tenant's users.")
    void list(@Mixin Connection server) {
        server.printTable(server.open().get("/admin/users"), "users", "name", "role", "kbs", "groups");
    }

    @CommandLine.Command(name = "remove", description = "Removes a user, and ends the user's tokens.")
    void remove(@Mixin Connection server, @Parameters(paramLabel = "NAME") String name) {
        server.print(server.open().delete("/admin/users/" + Client.segment(name)), "Removed " + name);
    }

    /// Never an argument, which other users of the machine could read.
    private static String password() throws IOException {
        if (Terminal.isInteractive()) {
            return new String(
                    requireNonNullElse(requireNonNull(System.console()).readPassword("Password: "), new char[0]));
        }
        return requireNonNullElse(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
    }
}
