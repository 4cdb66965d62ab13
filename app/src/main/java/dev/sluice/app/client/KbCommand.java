package dev.sluice.app.client;

import dev.sluice.core.settings.Units;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `sluice kb`.
@CommandLine.Command(
        name = "kb",
        description = "Manages knowledge bases and tenants.",
        footer = {
            "",
            "Example:",
            "  sluice kb create-tenant acme --documents 10000",
            "  sluice kb create manuals --tenant acme"
        })
public final class KbCommand {
    private static final String TENANTS = "/admin/tenants";

    static final class Quota {
        @Option(names = "--documents", description = "The most documents that the tenant may hold.")
        @Nullable
        Long documents;

        @Option(
                names = "--bytes",
                paramLabel = "SIZE",
                description = "The most that their files may hold, such as 10GiB.")
        @Nullable
        String bytes;

        Map<String, Object> body(String tenant) {
            Map<String, Object> body = new HashMap<>(Map.of("id", tenant));
            if (documents != null) {
                body.put("quota_documents", documents);
            }
            try {
                if (bytes != null) {
                    body.put("quota_bytes", Units.parseSize(bytes));
                }
            } catch (IllegalArgumentException e) {
                throw new CommandFailure("Bad --bytes " + bytes + ": " + e.getMessage() + ".", e);
            }
            return body;
        }
    }

    @CommandLine.Command(name = "create", description = "Creates a knowledge base.")
    void create(@Mixin Connection server, @Parameters(paramLabel = "NAME") String name) {
        server.print(server.open().post("/admin/kbs", Map.of("id", name)), "Created " + name);
    }

    @CommandLine.Command(name = "list", description = "Lists the tenant's knowledge bases.")
    void list(@Mixin Connection server) {
        server.printTable(server.open().get("/kbs"), "kbs", "id", "documents", "bytes");
    }

    @CommandLine.Command(name = "drop", description = "Erases a knowledge base. `default` is only emptied.")
    void drop(@Mixin Connection server, @Parameters(paramLabel = "NAME") String name) {
        server.print(server.open().delete("/admin/kbs/" + Client.segment(name)), "Dropped " + name);
    }

    @CommandLine.Command(name = "create-tenant", description = "Creates a tenant, with its knowledge base `default`.")
    void createTenant(@Mixin Connection server, @Mixin Quota quota, @Parameters(paramLabel = "TENANT") String name) {
        server.print(server.open().post(TENANTS, quota.body(name)), "Created " + name);
    }

    @CommandLine.Command(name = "tenants", description = "Lists the tenants.")
    void tenants(@Mixin Connection server) {
        server.printTable(
                server.open().get(TENANTS), "tenants", "id", "documents", "quota_documents", "bytes", "quota_bytes");
    }

    @CommandLine.Command(name = "quota", description = "Sets a tenant's quota. What is left out has no limit.")
    void quota(@Mixin Connection server, @Mixin Quota quota, @Parameters(paramLabel = "TENANT") String name) {
        server.print(
                server.open().put(TENANTS + "/" + Client.segment(name), quota.body(name)), "Set the quota of " + name);
    }

    @CommandLine.Command(
            name = "drop-tenant",
            description = "Erases a tenant, with its knowledge bases, keys and users.")
    void dropTenant(@Mixin Connection server, @Parameters(paramLabel = "TENANT") String name) {
        server.print(server.open().delete(TENANTS + "/" + Client.segment(name)), "Dropped " + name);
    }
}
