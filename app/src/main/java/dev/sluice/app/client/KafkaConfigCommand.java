package dev.sluice.app.client;

import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

/// `sluice kafka-config`.
@CommandLine.Command(
        name = "kafka-config",
        description = "Prints the properties with which a Kafka client writes the inbox and reads the events.",
        footer = {
            "",
            "Example:",
            "  sluice kafka-config > kafka.properties",
            "  kcat -F kafka.properties -P -t sluice.inbox -k report -H filename=report.pdf report.pdf"
        })
public final class KafkaConfigCommand implements Runnable {
    private static final Map<String, String> FORMS =
            Map.of("kcat", "properties", "java", "java", "librdkafka", "librdkafka");

    @Mixin
    Connection connection = new Connection();

    @CommandLine.Option(
            names = "--for",
            paramLabel = "CLIENT",
            description = "kcat (the default; Java clients take it too, for files up to 1 MB), java or librdkafka.")
    String client = "kcat";

    @Override
    public void run() {
        String form = FORMS.get(client.toLowerCase(Locale.ROOT));
        if (form == null) {
            throw new CommandFailure("--for takes kcat, java or librdkafka.");
        }
        JsonNode access = connection.open().get("/admin/kafka-config");
        if (connection.json) {
            Terminal.printJson(access);
            return;
        }
        System.out.println(
                Terminal.line("# Write to " + access.path("inbox_topic").asString() + ", and read "
                        + access.path("events_topic").asString() + "."));
        if (!access.has("password")) {
            System.out.println("# Add your own credentials and TLS settings for this cluster.");
        }
        access.path(form).forEachEntry((key, value) -> System.out.println(Terminal.line(key + "=" + value.asString())));
    }
}
