package dev.sluice.app.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/// `sluice ask`.
@CommandLine.Command(
        name = "ask",
        description = "Prints the answer to a question, and its sources.",
        footer = {"", "Example:", "  sluice ask \"How large may an upload be?\""})
public final class AskCommand implements Runnable {
    @Mixin
    Connection connection = new Connection();

    @Parameters(paramLabel = "QUESTION", arity = "1..*", description = "The question.")
    List<String> words = new ArrayList<>();

    @Option(names = "--mode", description = "naive, local, global, hybrid or mix (the default).")
    String mode = "mix";

    @Override
    public void run() {
        Client client = connection.open();
        JsonNode answer = client.post("/query", Map.of("query", String.join(" ", words), "mode", mode));
        if (connection.json) {
            Terminal.printJson(answer);
            return;
        }
        System.out.println(Terminal.text(answer.path("response").asString("")));
        if (!answer.path("references").isEmpty()) {
            System.out.println("\nSources:");
        }
        for (JsonNode reference : answer.path("references")) {
            Terminal.print(source(reference));
        }
    }

    private static String source(JsonNode reference) {
        List<String> pages =
                reference.path("pages").valueStream().map(JsonNode::toString).toList();
        return "  [" + reference.path("reference_id").asString("") + "] "
                + reference.path("file_path").asString("")
                + (pages.isEmpty() ? "" : (pages.size() == 1 ? ", page " : ", pages ") + String.join(", ", pages))
                + (reference.path("stale").asBoolean(false) ? " (stale: its replacement failed)" : "");
    }
}
