package dev.sluice.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Units;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.JsonInput;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.Refusals;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A `multipart/form-data` request, read once: its files go to an [Intake] as they arrive, and only the fields stay in
/// memory.
record Form(List<String> fileNames, Map<String, List<String>> fields) {
    private static final Set<String> FILE_PARTS = Set.of("file", "files");

    /// What a field costs beyond its value, so that empty ones are bounded too.
    private static final int FIELD_OVERHEAD = 64;

    /// @param fieldBytes the most that all fields may hold
    static Form read(String contentType, InputStream body, Intake intake, long fieldBytes) {
        Form form = new Form(new ArrayList<>(), new HashMap<>());
        long left = fieldBytes;
        try {
            Multipart parts = new Multipart(contentType, body);
            for (Multipart.Part part; (part = parts.next()) != null; ) {
                String field = part.field().replaceFirst("\\[\\d*]$", "");
                String name = part.fileName();
                if (FILE_PARTS.contains(field) && !name.isBlank()) {
                    intake.add(parts);
                    form.fileNames.add(name);
                } else if (FILE_PARTS.contains(field) || (!name.isBlank() && !field.startsWith("metadata"))) {
                    throw Refusals.invalid(
                            "Send each file as a part named `file` or `files`, with a filename: `curl -F file=@report.pdf`.");
                } else {
                    byte[] value = parts.readNBytes(Math.clamp(left + 1, 0, Integer.MAX_VALUE));
                    left -= value.length + field.length() + FIELD_OVERHEAD;
                    if (left < 0) {
                        throw new SluiceException(
                                ErrorCode.PAYLOAD_TOO_LARGE,
                                "The form's fields are over " + Keys.BODY_SIZE.key() + " (" + Units.size(fieldBytes)
                                        + "). Send fewer.");
                    }
                    form.fields.computeIfAbsent(field, _ -> new ArrayList<>()).add(new String(value, UTF_8));
                }
            }
            // What follows the last boundary counts towards the limit too.
            body.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new SluiceException(
                    ErrorCode.INVALID_REQUEST,
                    "The body is not complete multipart/form-data. Send files as a form: `curl -F file=@report.pdf`.",
                    e);
        }
        return form;
    }

    /// Takes fields from the query too: groups that were sent there and ignored would leave a document open to all.
    void addAbsent(Exchange exchange) {
        for (String field :
                List.of("external_id", "external_ids", "metadata", "allowed_groups", "replace", "reparse")) {
            if (!exchange.params().all(field).isEmpty()) {
                fields.putIfAbsent(field, exchange.params().all(field));
            }
        }
    }

    Labels labels() {
        Lists lists = JsonInput.read(
                ("{\"metadata\":" + json("metadata") + ",\"metadatas\":" + json("metadatas") + "}").getBytes(UTF_8),
                Lists.class,
                "The form");
        List<@Nullable String> groups = list("allowed_groups", true);
        List<@Nullable String> one =
                fields.containsKey("external_id") ? new ArrayList<>(fields.get("external_id")) : null;
        return new Labels(one != null ? one : list("external_ids", false), lists.metadata(), lists.metadatas(), groups);
    }

    boolean flag(String field) {
        return fields.getOrDefault(field, List.of()).stream().anyMatch(value -> Params.flag(field, value));
    }

    private record Lists(
            @Nullable Map<String, @Nullable Object> metadata,
            @Nullable List<@Nullable Map<String, @Nullable Object>> metadatas) {}

    /// A field that holds JSON, checked and written anew.
    private String json(String field) {
        String text = fields.getOrDefault(field, List.of("")).getLast();
        return text.isBlank()
                ? "null"
                : JsonInput.read(text.getBytes(UTF_8), JsonNode.class, "The field `" + field + "`")
                        .toString();
    }

    private @Nullable List<@Nullable String> list(String field, boolean commas) {
        return Labels.list("The field `" + field + "`", fields.getOrDefault(field, List.of()), commas);
    }
}
