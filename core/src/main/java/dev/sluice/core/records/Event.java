package dev.sluice.core.records;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// A record on `events`: a CloudEvent in its JSON form, with no format byte. The form is public, and
/// `docs/integrations.md` describes it.
///
/// @param subject the record's key: a document's id, or that of a track with several files
public record Event(
        String specversion,
        String id,
        String source,
        String type,
        String subject,
        Instant time,
        String datacontenttype,
        Map<String, Object> data) {

    /// What tells a CloudEvents client that a record's value, or a request's body, is the whole event.
    public static final String CONTENT_TYPE = "application/cloudevents+json; charset=UTF-8";

    /// The field of `data` with the id of an [Author] who sees the event whatever its groups are.
    public static final String REQUESTED_BY = "requested_by";

    public enum Type {
        UPLOAD_ACCEPTED,
        UPLOAD_REJECTED,
        UPLOAD_COMPLETED,
        DOCUMENT_SEARCHABLE,
        DOCUMENT_PROCESSED,
        DOCUMENT_FAILED,
        DOCUMENT_DELETED;

        private final String text =
                "dev.sluice." + name().toLowerCase(Locale.ROOT).replace('_', '.');
    }

    /// @param occasion tells this event from the others of its type and subject. A repeat has the same one, and so
    ///     the same id
    /// @param groups who may see it, as in a [Label]
    public static Event of(
            Type type,
            Scope scope,
            String subject,
            String occasion,
            Instant time,
            List<String> groups,
            Map<String, Object> facts) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("tenant", scope.tenant());
        data.put("kb", scope.kb());
        data.putAll(facts);
        if (!groups.isEmpty()) {
            data.put("allowed_groups", groups);
        }
        String id = "evt-" + Ids.hash(type.text, subject, occasion);
        return new Event("1.0", id, "/sluice/" + scope.key(), type.text, subject, time, "application/json", data);
    }

    public static Event read(byte[] json) {
        return Json.MAPPER.readValue(json, Event.class);
    }

    public Scope scope() {
        return new Scope(String.valueOf(data.get("tenant")), String.valueOf(data.get("kb")));
    }

    public List<String> groups() {
        return data.get("allowed_groups") instanceof List<?> groups
                ? groups.stream().map(String::valueOf).toList()
                : List.of();
    }

    public boolean isVisibleTo(Author reader) {
        return reader.id().equals(data.get(REQUESTED_BY)) || reader.sees(groups());
    }

    /// Whether it tells of a record on `inbox` that named no tenant that exists. Its scope is then not its owner.
    public boolean hasNoTenant() {
        return ErrorCode.TENANT_NOT_FOUND.name().equals(String.valueOf(data.get("error_code")));
    }
}
