package dev.sluice.app;

import dev.sluice.app.client.Client;
import dev.sluice.app.client.CommandFailure;
import dev.sluice.app.client.Terminal;
import dev.sluice.app.client.WebLink;
import dev.sluice.app.client.sync.Sync;
import dev.sluice.app.server.Restart;
import dev.sluice.app.server.Role;
import dev.sluice.app.server.Server;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Product;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/// `sluice up`.
@CommandLine.Command(
        name = "up",
        description = "Runs the server in the foreground, and ingests each PATH. Ctrl-C or SIGTERM stops it.",
        footer = {"", "Example:", "  sluice up docs reports.zip"})
final class UpCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "Files, folders and archives to ingest.")
    List<Path> paths = new ArrayList<>();

    @CommandLine.Option(
            names = "--re-embed",
            description = "Embeds all chunks again if the embedding model has changed.")
    boolean reEmbed;

    @CommandLine.Option(
            names = "--roles",
            split = ",",
            paramLabel = "ROLE",
            description = "Runs only some of ingest, process, index and query, as one node of a cluster.")
    Set<Role> roles = EnumSet.allOf(Role.class);

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Restart.happened()) {
            paths.clear();
        }
        Settings settings = Sluice.settings();
        Sync.requireReadable(paths);
        Server server = new Server(settings, roles);
        AtomicBoolean failed = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            // Being asked to stop is no failure, though the JVM would report the signal as one.
            Runtime.getRuntime().halt(failed.get() ? 1 : 0);
        }));

        DataFolder.Running running;
        try {
            running = server.start(Path.of(System.getProperty("sluice.home", "."), "worker"), reEmbed);
        } catch (IOException | RuntimeException | Error e) {
            failed.set(true);
            throw e;
        }
        Client client = new Client(URI.create(running.url()), running.key(), Map.of());
        System.out.println("Sluice " + Product.VERSION + " is ready at " + running.url());
        if (roles.contains(Role.QUERY)) {
            System.out.println("  Web UI: " + WebLink.describe(running.url(), client));
        }
        System.out.println("  sluice ask \"...\"    asks a question");
        System.out.println("  sluice ingest PATH  adds files, folders and archives");
        System.out.println("  sluice key          prints the key for the HTTP API");
        if (!paths.isEmpty()) {
            try {
                new Sync(client, Sync.Options.PLAIN).run(paths).finish(false);
            } catch (CommandFailure e) {
                Terminal.fail(String.valueOf(e.getMessage()));
            }
        }
        new CountDownLatch(1).await();
        return 0;
    }
}
