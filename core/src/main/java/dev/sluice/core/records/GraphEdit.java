package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// One change that a user makes to the graph. Entities are named by any of their spellings.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface GraphEdit {
    // The properties that take the place of what was extracted. Any other is kept as it is.
    String TYPE = "entity_type";
    String DESCRIPTION = "description";
    String KEYWORDS = "keywords";
    String WEIGHT = "weight";

    /// The entities that it names.
    default List<String> touches() {
        return switch (this) {
            case SetEntity set -> List.of(set.name());
            case Merge merge ->
                Stream.concat(merge.names().stream(), Stream.of(merge.target())).toList();
            case DeleteEntity delete -> List.of(delete.name());
            case SetRelation set -> List.of(set.source(), set.target());
            case DeleteRelation delete -> List.of(delete.source(), delete.target());
        };
    }

    /// The entities whose existence, name or relations this changes for everyone.
    default List<String> reshapes() {
        return switch (this) {
            case SetEntity set when !set.create() -> List.of();
            case SetRelation set when !set.create() -> List.of();
            default -> touches();
        };
    }

    /// @param create whether the entity exists from now on even if no document names it
    record SetEntity(String name, boolean create, Map<String, Object> properties) implements GraphEdit {}

    /// Makes one entity of these and the target, under the target's name. To rename is to merge into a new name.
    record Merge(List<String> names, String target) implements GraphEdit {}

    record DeleteEntity(String name) implements GraphEdit {}

    /// @param create whether the relation exists from now on even if no document states it
    record SetRelation(String source, String target, boolean create, Map<String, Object> properties)
            implements GraphEdit {}

    record DeleteRelation(String source, String target) implements GraphEdit {}
}
