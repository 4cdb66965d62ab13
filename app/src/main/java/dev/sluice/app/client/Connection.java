package dev.sluice.app.client;

import dev.sluice.app.DataFolder;
import dev.sluice.app.LocalServers;
import dev.sluice.app.Sluice;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/// The options of every client command, and the search for a server when they name none.
final class Connection {
    @Option(names = "--url", description = "The server. By default, the one that runs on this machine.")
    @Nullable
    String url;

    @Option(names = "--key", description = "The API key. By default, SLUICE_API_KEY or the local server's.")
    @Nullable
    String key;

    @Option(names = "--tenant", description = "The tenant.")
    @Nullable
    String tenant;

    @Option(names = "--kb", description = "The knowledge base.")
    @Nullable
    String kb;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    Client open() {
        return open(kb);
    }

    /// For a knowledge base that may not exist yet.
    Client openTenant() {
        return open(null);
    }

    private Client open(@Nullable String chosenKb) {
        Settings settings = Sluice.settings();
        Optional<DataFolder.Running> local = local(settings);
        String address = url != null
                ? url
                : local.map(DataFolder.Running::url)
                        .orElse("http://" + settings.get(Keys.HOST) + ":" + settings.get(Keys.PORT));
        URI server = parse(address);
        String secret = key(settings, local)
                .orElseThrow(() -> new CommandFailure(
                        url == null
                                ? "No server is running. Start one with `sluice up`, or give --url and --key."
                                : "Give the key for " + address + " with --key or SLUICE_API_KEY."));
        Map<String, String> headers = new HashMap<>();
        Optional.ofNullable(tenant).ifPresent(name -> headers.put("X-Tenant-ID", Terminal.line(name)));
        Optional.ofNullable(chosenKb).ifPresent(name -> headers.put("X-KB-ID", Terminal.line(name)));
        return new Client(server, Terminal.line(secret).strip(), headers);
    }

    /// Prints the server's answer with `--json`, and else the line.
    void print(JsonNode answer, String line) {
        if (json) {
            Terminal.printJson(answer);
        } else {
            Terminal.print(line);
        }
    }

    /// Prints the server's answer with `--json`, and else these fields of one of its lists.
    void printTable(JsonNode answer, String list, String... fields) {
        if (json) {
            Terminal.printJson(answer);
        } else {
            Terminal.printTable(answer.path(list), List.of(fields));
        }
    }

    /// A local server's key is only ever sent to that server.
    Optional<String> key(Settings settings, Optional<DataFolder.Running> local) {
        return Optional.ofNullable(key)
                .or(() -> settings.find(Keys.API_KEY))
                .or(() -> local.map(DataFolder.Running::key));
    }

    /// The server on this machine that is meant: the one at `--url`, else the one on the data folder, else, if the
    /// settings name no data folder, the one on their port or the only one that this user runs.
    Optional<DataFolder.Running> local(Settings settings) {
        Optional<DataFolder.Running> here = DataFolder.of(settings).running();
        if (url != null) {
            String wanted = parse(url)
                    .toString()
                    .replace("//localhost:", "//127.0.0.1:")
                    .replaceFirst("/+$", "");
            return Stream.concat(here.stream(), LocalServers.all().stream())
                    .filter(running -> running.url().equals(wanted))
                    .findFirst();
        }
        if (here.isPresent()
                || settings.isSet(Keys.DATA_DIR)
                || DataFolder.isOne(DataFolder.of(settings).root())) {
            return here;
        }
        List<DataFolder.Running> all = LocalServers.all().stream()
                .filter(running -> !settings.isSet(Keys.PORT) || running.url().endsWith(":" + settings.get(Keys.PORT)))
                .toList();
        if (all.size() > 1) {
            throw new CommandFailure("Several servers are running: "
                    + all.stream().map(DataFolder.Running::url).sorted().collect(Collectors.joining(", "))
                    + ". Choose one with --url.");
        }
        return all.stream().findFirst();
    }

    private static URI parse(String address) {
        try {
            URI uri = new URI(address.contains("://") ? address : "http://" + address);
            if (uri.getHost() != null && Set.of("http", "https").contains(uri.getScheme())) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // Reported below.
        }
        throw new CommandFailure(address + " is not a URL such as http://127.0.0.1:9621.");
    }
}
