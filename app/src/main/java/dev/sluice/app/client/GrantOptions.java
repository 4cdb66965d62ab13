package dev.sluice.app.client;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/// What a new key or user may do.
final class GrantOptions {
    @Option(names = "--role", description = "read (the default), write or admin.")
    String role = "read";

    @Option(
            names = "--kbs",
            split = ",",
            paramLabel = "KB",
            description = "Narrows it to these knowledge bases, as --kb does to one.")
    List<String> kbs = new ArrayList<>();

    @Option(
            names = "--groups",
            split = ",",
            paramLabel = "GROUP",
            description = "Lets it see documents with these allowed_groups.")
    List<String> groups = new ArrayList<>();

    Map<String, Object> body(String name, Connection connection) {
        List<String> narrowed =
                Stream.concat(kbs.stream(), Stream.ofNullable(connection.kb)).toList();
        return new HashMap<>(Map.of("name", name, "role", role, "kbs", narrowed, "groups", groups));
    }
}
