package dev.sluice.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.Texts;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Units;
import dev.sluice.gateway.JsonInput;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.access.Registry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/// Reads the records of `inbox`, and holds them to the rules of any other upload.
final class InboxFormat {

    private static final int MOST_CHARS_IN_EVENT = 1_024;

    private record Metadata(@JsonValue Map<String, @Nullable Object> values) {}

    private final Registry registry;
    private final long maxBytes;

    InboxFormat(Registry registry, long uploadSize) {
        this.registry = registry;
        this.maxBytes = Math.min(uploadSize, Kafka.MAX_INBOX_FILE_BYTES);
    }

    InboxRecord read(ConsumerRecord<String, byte[]> record) {
        Map<String, String> headers = headers(record);
        String key = record.key() == null || record.key().isBlank() ? null : record.key();
        String filename = headers.getOrDefault("filename", "");
        Scope scope = Scope.DEFAULT;
        List<String> groups = Author.ADMINS_ONLY;
        try {
            scope = tenant(headers.getOrDefault("tenant", Scope.DEFAULT_NAME));
            scope = knowledgeBase(scope.tenant(), headers.getOrDefault("kb", Scope.DEFAULT_NAME));
            groups = groups(headers.get("allowed_groups"));
            // Keys that differ only in such bytes would replace each other.
            if (key != null && key.indexOf('\uFFFD') >= 0) {
                throw Refusals.invalid("The key is not UTF-8 text. Send the document's external_id as a string.");
            }
            return record.value() == null
                    ? delete(scope, key)
                    : new InboxRecord.File(
                            scope, label(key, filename, headers.get("metadata"), groups), checked(record.value()));
        } catch (SluiceException refusal) {
            Label label = new Label(
                    Label.spelled(Texts.cut(filename, MOST_CHARS_IN_EVENT)),
                    key == null ? null : Texts.cut(key, MOST_CHARS_IN_EVENT),
                    Map.of(),
                    groups);
            return new InboxRecord.Malformed(scope, label, refusal.problem());
        }
    }

    /// `Allowed-Groups` is `allowed_groups`: ignoring it would leave a document open to all.
    private static Map<String, String> headers(ConsumerRecord<String, byte[]> record) {
        Map<String, String> headers = new HashMap<>();
        for (Header header : record.headers()) {
            String value = header.value() == null ? "" : new String(header.value(), UTF_8).strip();
            if (!value.isEmpty()) {
                headers.put(header.key().strip().toLowerCase(Locale.ROOT).replace('-', '_'), value);
            }
        }
        return headers;
    }

    private Scope tenant(String name) {
        if (registry.tenant(name).isEmpty()) {
            throw new SluiceException(
                    ErrorCode.TENANT_NOT_FOUND,
                    "There is no tenant " + quoted(name) + ". Check the header `tenant`, or leave it out.");
        }
        return new Scope(name, Scope.DEFAULT_NAME);
    }

    private Scope knowledgeBase(String tenant, String name) {
        if (!Scope.isName(name) || !registry.exists(new Scope(tenant, name))) {
            throw new SluiceException(
                    ErrorCode.KB_NOT_FOUND,
                    "There is no knowledge base " + quoted(name)
                            + ". Check the header `kb`, or make it with `sluice kb create`.");
        }
        return new Scope(tenant, name);
    }

    private static List<String> groups(@Nullable String header) {
        return Params.names(
                "allowed_groups",
                header == null ? null : Labels.list("The header `allowed_groups`", List.of(header), true));
    }

    private static InboxRecord delete(Scope scope, @Nullable String key) {
        if (key == null) {
            throw Refusals.invalid("A null value deletes, and needs the document's external_id as its key.");
        }
        return new InboxRecord.Delete(scope, key);
    }

    private static Label label(@Nullable String key, String filename, @Nullable String metadata, List<String> groups) {
        if (filename.isEmpty()) {
            throw Refusals.invalid("The record has no header `filename`. Add one, such as filename=report.pdf.");
        }
        Map<String, @Nullable Object> values = metadata == null
                ? null
                : JsonInput.read(metadata.getBytes(UTF_8), Metadata.class, "The header `metadata`")
                        .values();
        return new Labels(Collections.singletonList(key), values, null, new ArrayList<>(groups))
                .of(List.of(filename))
                .getFirst();
    }

    private byte[] checked(byte[] bytes) {
        if (bytes.length == 0) {
            throw new SluiceException(
                    ErrorCode.EMPTY_FILE,
                    "The value is empty. Send the file's bytes or, to delete the document, a null value (`kcat -Z`).");
        }
        if (bytes.length > maxBytes) {
            throw new SluiceException(
                    ErrorCode.PAYLOAD_TOO_LARGE,
                    "The value is over " + Units.size(maxBytes)
                            + (maxBytes < Kafka.MAX_INBOX_FILE_BYTES
                                    ? " (" + Keys.UPLOAD_SIZE.key() + "). Split the file."
                                    : ". Send a larger file by HTTP, to /documents/file."));
        }
        return bytes;
    }

    private static String quoted(String name) {
        return Scope.isName(name) ? "`" + name + "`" : "of that name";
    }
}
