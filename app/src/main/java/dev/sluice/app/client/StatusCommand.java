package dev.sluice.app.client;

import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

/// `sluice status`.
@CommandLine.Command(
        name = "status",
        description = "Shows the backlog by stage, and the failures by reason.",
        footer = {"", "Examples:", "  sluice status --kb manuals", "  sluice status --json | jq .backlog"})
public final class StatusCommand implements Runnable {
    @Mixin
    Connection connection = new Connection();

    @Override
    public void run() {
        JsonNode overview = connection.open().get("/documents/overview");
        if (connection.json) {
            Terminal.printJson(overview);
            return;
        }
        Terminal.print(overview.path("total").asLong() + " documents, "
                + overview.path("backlog").asLong() + " in the backlog");
        overview.path("stages").forEachEntry((stage, count) -> {
            if (count.asLong() > 0
                    || !stage.equals("extracting")
                    || overview.path("extractor").asString("").equals("llm")) {
                Terminal.print(String.format(Locale.ROOT, "  %-10s %9d", stage, count.asLong()));
            }
        });
        overview.path("waiting_for").forEach(cause -> heading("Waiting: " + reason(cause)));
        for (JsonNode failures : overview.path("failures")) {
            heading(failures.path("count").asLong() + " failed with "
                    + failures.path("error_code").asString("") + ", such as:");
            failures.path("examples")
                    .forEach(example -> file(example, example.path("detail").asString("")));
        }
        if (!overview.path("rejected").isEmpty()) {
            heading("Rejected:");
            overview.path("rejected").forEach(upload -> file(upload, reason(upload)));
        }
        if (!overview.path("failures").isEmpty()) {
            heading("`sluice docs --status failed` lists the failures, and `sluice retry` reads them again.");
        } else if (overview.path("total").asLong() == 0) {
            heading("`sluice ingest PATH` adds files, folders and archives.");
        }
    }

    private static String reason(JsonNode problem) {
        return problem.path("error_code").asString("") + ": "
                + problem.path("detail").asString("");
    }

    private static void file(JsonNode notice, String reason) {
        Terminal.print("  " + notice.path("file_path").asString("") + "  " + reason);
    }

    private static void heading(String text) {
        Terminal.print("");
        Terminal.print(text);
    }
}
