package dev.sluice.store.graph;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Names;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.store.Pair;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a knowledge base's edits come to. It speaks of two kinds of key: a mention's, and that of the node which the
/// mention counts for. They differ only after a merge. It is not changed once it is shared.
final class Overlay {
    static final Overlay NONE = new Overlay();

    /// The node of a deleted entity's mentions.
    private static final String NOWHERE = "";

    /// What users have said of an entity or a relation.
    ///
    /// @param name an entity's, or that of the relation's source
    /// @param created whether it exists with no mention
    /// @param versions the edits that these words came in
    record Given(@Nullable String name, boolean created, Map<String, Object> properties, List<Long> versions) {
        static final Given NOTHING = new Given(null, false, Map.of(), List.of());

        Given then(Given later) {
            Map<String, Object> all = new LinkedHashMap<>(properties);
            all.putAll(later.properties);
            return new Given(
                    later.name == null ? name : later.name,
                    created || later.created,
                    all,
                    Stream.concat(versions.stream(), later.versions.stream()).toList());
        }
    }

    final Map<String, Given> entities = new HashMap<>();
    final Map<Pair, Given> relations = new HashMap<>();
    private final Map<String, String> nodes = new HashMap<>();
    private final Map<String, List<String>> mergedInto = new HashMap<>();
    private final Set<Pair> cut = new HashSet<>();
    private long version = -1;
    private int size;

    private Overlay() {}

    /// That of the last edit.
    long version() {
        return version;
    }

    /// How many edits it holds.
    int size() {
        return size;
    }

    /// This overlay followed by newer edits. Every edit has a meaning in every state, so edits that raced need no care.
    Overlay then(List<CatalogEntry.Edit> edits) {
        Overlay next = new Overlay();
        next.entities.putAll(entities);
        next.relations.putAll(relations);
        next.nodes.putAll(nodes);
        next.mergedInto.putAll(mergedInto);
        next.cut.addAll(cut);
        next.version = edits.isEmpty() ? version : edits.getLast().version();
        next.size = size + edits.size();
        edits.forEach(edit -> next.apply(edit.edit(), edit.version()));
        return next;
    }

    /// The node that a mention counts for, unless it was deleted.
    Optional<String> nodeOf(String mention) {
        return Optional.of(nodes.getOrDefault(mention, mention)).filter(node -> !node.equals(NOWHERE));
    }

    /// The edge that a relation's mention counts for, unless it was deleted or its ends were merged.
    Optional<Pair> edgeOf(Pair mention) {
        return nodeOf(mention.one())
                .flatMap(one -> nodeOf(mention.other()).map(other -> Pair.of(one, other)))
                .filter(edge -> !edge.one().equals(edge.other()) && !cut.contains(mention));
    }

    List<String> mentionsOf(String node) {
        return mergedInto.getOrDefault(node, nodes.containsKey(node) ? List.of() : List.of(node));
    }

    List<Pair> mentionsOf(Pair edge) {
        return mentionsOf(edge.one()).stream()
                .flatMap(one -> mentionsOf(edge.other()).stream().map(other -> Pair.of(one, other)))
                .filter(pair -> !cut.contains(pair))
                .toList();
    }

    private void apply(GraphEdit edit, long at) {
        switch (edit) {
            case GraphEdit.SetEntity set ->
                entities.merge(
                        Names.key(set.name()),
                        new Given(set.create() ? set.name() : null, set.create(), set.properties(), List.of(at)),
                        Given::then);
            case GraphEdit.SetRelation set ->
                relations.merge(
                        pair(set.source(), set.target()),
                        new Given(set.create() ? set.source() : null, set.create(), set.properties(), List.of(at)),
                        Given::then);
            case GraphEdit.Merge merge -> {
                String target = Names.key(merge.target());
                merge.names().stream()
                        .map(Names::key)
                        .filter(key -> !key.equals(target))
                        .forEach(key -> move(key, target));
                entities.merge(target, new Given(merge.target(), false, Map.of(), List.of()), Given::then);
            }
            case GraphEdit.DeleteEntity delete -> {
                String key = Names.key(delete.name());
                mentionsOf(key).forEach(mention -> nodes.put(mention, NOWHERE));
                mergedInto.remove(key);
                entities.remove(key);
                relations.keySet().removeIf(edge -> edge.has(key));
            }
            case GraphEdit.DeleteRelation delete -> {
                Pair edge = pair(delete.source(), delete.target());
                cut.addAll(mentionsOf(edge));
                relations.remove(edge);
            }
        }
    }

    /// Where both say something, the target's word holds.
    private void move(String from, String to) {
        List<String> moved = mentionsOf(from);
        mergedInto.put(
                to,
                Stream.concat(mentionsOf(to).stream(), moved.stream()).sorted().toList());
        mergedInto.remove(from);
        moved.forEach(mention -> nodes.put(mention, to));
        Given given = entities.remove(from);
        if (given != null) {
            entities.merge(to, given, (target, source) -> source.then(target));
        }
        for (Pair edge :
                relations.keySet().stream().filter(edge -> edge.has(from)).toList()) {
            Given said = requireNonNull(relations.remove(edge));
            if (!edge.has(to)) {
                relations.merge(Pair.of(to, edge.across(from)), said, (target, source) -> source.then(target));
            }
        }
    }

    /// The edge between two names.
    static Pair pair(String source, String target) {
        return Pair.of(Names.key(source), Names.key(target));
    }
}
