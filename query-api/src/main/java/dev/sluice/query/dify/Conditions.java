package dev.sluice.query.dify;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Label;
import dev.sluice.gateway.Refusals;
import dev.sluice.store.Filter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A `metadata_condition`.
///
/// @param any whether one condition that holds is enough
record Conditions(boolean any, List<Condition> all) {
    /// What every document has beside its metadata. All but the first are named as Dify names its own.
    static final Set<String> BUILT_IN = Set.of("file_path", "document_name", "upload_date", "last_update_date");

    /// A condition that is not understood is refused, since ignoring it would widen the search.
    static Conditions read(@Nullable JsonNode json) {
        if (json == null || json.isNull()) {
            return new Conditions(false, List.of());
        }
        JsonNode list = json.path("conditions");
        String joint = json.hasNonNull("logical_operator")
                ? json.path("logical_operator").asString("")
                : "and";
        if (!json.isObject()
                || !joint.matches("(?i)and|or")
                || (json.hasNonNull("conditions") && !list.isArray())
                || list.size() > Filter.MAX_METADATA_KEYS) {
            throw Refusals.invalid("`metadata_condition` must be an object with a list of at most "
                    + Filter.MAX_METADATA_KEYS + " `conditions`, and a `logical_operator` of `and` or `or`.");
        }
        return new Conditions(
                joint.equalsIgnoreCase("or") && list.size() > 1,
                list.valueStream().map(Condition::read).toList());
    }

    /// All that a condition can name.
    static Map<String, Object> fields(CatalogEntry.Document document) {
        Label label = document.shown().label();
        Map<String, Object> fields = new TreeMap<>(Map.of(
                "file_path", label.path(),
                "document_name", label.path().substring(label.path().lastIndexOf('/') + 1),
                "upload_date", document.createdAt(),
                "last_update_date", document.updatedAt()));
        fields.putAll(label.metadata());
        return fields;
    }

    boolean holdFor(Map<String, Object> fields) {
        Predicate<Condition> holds = condition -> condition.test().test(fields);
        return any ? all.stream().anyMatch(holds) : all.stream().allMatch(holds);
    }
}
