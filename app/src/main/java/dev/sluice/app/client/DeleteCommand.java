package dev.sluice.app.client;

import dev.sluice.core.records.Label;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/// `sluice delete`.
@CommandLine.Command(
        name = "delete",
        description = "Deletes documents, archives with their entries, or all that an upload brought.",
        footer = {
            "",
            "Examples:",
            "  sluice delete notes/draft.md reports.zip",
            "  sluice delete doc-4f1c0a9be27d43c58a6e01b7d2f39c64"
        })
public final class DeleteCommand implements Callable<Integer> {
    private static final Pattern DOCUMENT_ID = Pattern.compile("doc-[0-9a-f]{32}");
    private static final Pattern TRACK_ID = Pattern.compile("track_[0-9]{8}_[0-9a-f_]+");

    private record Deleted(
            String target, String status, @Nullable Long documentsDeleted) {}

    private record Failure(String target, String detail) {}

    @Mixin
    Connection connection = new Connection();

    @Parameters(
            paramLabel = "TARGET",
            arity = "1..*",
            description = "An id or a path as `sluice docs` shows them, an external_id, or a track id.")
    List<String> targets = new ArrayList<>();

    private @Nullable JsonNode uploads;

    @Override
    public Integer call() {
        Client client = connection.open();
        List<Deleted> deleted = new ArrayList<>();
        List<Failure> failures = new ArrayList<>();
        for (String target : new LinkedHashSet<>(targets)) {
            List<String> routes = routes(client, target);
            if (routes.size() != 1) {
                failures.add(new Failure(
                        target,
                        routes.isEmpty()
                                ? "No document has this path or external_id. `sluice docs` lists them."
                                : routes.size() + " documents have this path. Give the id of one: "
                                        + String.join(" ", routes).replace("/documents/", "")));
                continue;
            }
            try {
                JsonNode answer = client.send("DELETE", routes.getFirst(), null, _ -> {});
                JsonNode count = answer.at("/details/documents_deleted");
                deleted.add(new Deleted(
                        target, answer.path("status").asString(""), count.isNumber() ? count.asLong() : null));
            } catch (Client.Refusal refusal) {
                failures.add(new Failure(target, refusal.line()));
            }
        }
        if (connection.json) {
            Terminal.printJson(Map.of("deleted", deleted, "errors", failures));
        } else {
            deleted.forEach(one -> Terminal.print(line(one)));
        }
        failures.forEach(failure -> Terminal.fail(failure.target() + ": " + failure.detail()));
        return failures.isEmpty() ? 0 : 1;
    }

    private List<String> routes(Client client, String target) {
        if (DOCUMENT_ID.matcher(target).matches()) {
            return List.of("/documents/" + target);
        } else if (TRACK_ID.matcher(target).matches()) {
            return List.of("/uploads/" + target);
        } else if (target.isBlank()) {
            return List.of();
        }
        if (uploads == null) {
            uploads = client.get("/documents/inventory").path("files");
        }
        String path = Label.spelled(target);
        // Only the inventory has archives, and only the list has their entries.
        return Stream.concat(
                        uploads.valueStream()
                                .filter(file -> is(file, "external_id", target) || is(file, "file_path", path)),
                        DocsCommand.find(client, target, "").filter(document -> is(document, "file_path", path)))
                .map(file -> "/documents/" + file.path("id").asString())
                .distinct()
                .toList();
    }

    private static boolean is(JsonNode file, String field, String value) {
        return file.path(field).asString("").equals(value);
    }

    private static String line(Deleted one) {
        Long count = one.documentsDeleted();
        return count == null
                ? "Still deleting " + one.target()
                : "Deleted " + one.target() + (count == 1 ? "" : " (" + count + " documents)");
    }
}
