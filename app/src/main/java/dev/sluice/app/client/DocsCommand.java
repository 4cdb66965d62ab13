package dev.sluice.app.client;

import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/// `sluice docs`.
@CommandLine.Command(
        name = "docs",
        description = "Lists the documents by path.",
        footer = {"", "Examples:", "  sluice docs --status failed", "  sluice docs reports.zip/2024 --json"})
public final class DocsCommand implements Runnable {
    private static final int PAGE_SIZE = 100;

    @Mixin
    Connection connection = new Connection();

    @Parameters(paramLabel = "TEXT", arity = "0..1", description = "Only those whose path holds this.")
    String search = "";

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "Only those that are pending, processing, processed or failed.")
    String status = "";

    @Option(names = "--limit", paramLabel = "N", description = "Only the first N.")
    long limit = Long.MAX_VALUE;

    @Override
    public void run() {
        if (limit < 1) {
            throw new CommandFailure("--limit must be 1 or more.");
        }
        Stream<JsonNode> documents = find(connection.open(), search, status).limit(limit);
        if (connection.json) {
            Terminal.printJson("documents", documents.iterator());
        } else {
            Stream.concat(Stream.of(row("ID", "STATUS", "CHUNKS", "PATH")), documents.map(DocsCommand::row))
                    .forEach(Terminal::print);
        }
    }

    /// Fetches each page as it is needed, but for the first.
    static Stream<JsonNode> find(Client client, String search, String status) {
        String path = "/documents?sort_field=file_path&sort_order=asc&page_size=" + PAGE_SIZE + "&search="
                + Client.segment(search) + "&status=" + Client.segment(status) + "&page=";
        JsonNode first = client.get(path + 1);
        return IntStream.rangeClosed(1, first.path("total_pages").asInt())
                .mapToObj(page -> page == 1 ? first : client.get(path + page))
                .flatMap(page -> page.path("documents").valueStream());
    }

    private static String row(JsonNode document) {
        String error = document.path("error_code").asString("");
        return row(
                document.path("id").asString(""),
                document.path("stale").asBoolean(false)
                        ? "stale"
                        : document.path("status").asString(""),
                document.path("chunks_count").asString(""),
                document.path("file_path").asString("")
                        + (error.isEmpty()
                                ? ""
                                : "  " + error + ": "
                                        + document.path("error_msg").asString("")));
    }

    private static String row(String id, String status, String chunks, String path) {
        return String.format(Locale.ROOT, "%-36s  %-10s  %6s  %s", id, status, chunks, path);
    }
}
