package dev.sluice.ingest.imports;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Names;
import dev.sluice.core.records.GraphEdit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What to do with an export's edits of the graph, given those that the knowledge base has.
///
/// @param toMake in the export's order. Those that are there already are left out, since an edit that is made twice can
///     mean something else
/// @param skipped those that would undo or override an edit which the export lacks
record EditPlan(List<GraphEdit> toMake, List<GraphEdit> skipped) {
    static EditPlan of(List<GraphEdit> exported, List<GraphEdit> there) {
        Set<String> guarded = withMerged(without(there, exported), Stream.concat(exported.stream(), there.stream()));
        Map<Boolean, List<GraphEdit>> conflicts = without(exported, there).stream()
                .collect(Collectors.partitioningBy(edit -> keys(edit).anyMatch(guarded::contains)));
        return new EditPlan(requireNonNull(conflicts.get(false)), requireNonNull(conflicts.get(true)));
    }

    /// Each of the others cancels one edit that is equal to it.
    private static List<GraphEdit> without(List<GraphEdit> edits, List<GraphEdit> others) {
        Map<GraphEdit, Integer> counts = new HashMap<>();
        others.forEach(edit -> counts.merge(edit, 1, Integer::sum));
        List<GraphEdit> rest = new ArrayList<>();
        for (GraphEdit edit : edits) {
            if (counts.merge(edit, -1, Integer::sum) < 0) {
                rest.add(edit);
            }
        }
        return rest;
    }

    /// The keys that these edits touch, and all that merges connect to them: an entity may have been created under one
    /// name and deleted under another.
    private static Set<String> withMerged(List<GraphEdit> edits, Stream<GraphEdit> all) {
        Map<String, List<GraphEdit>> merges = new HashMap<>();
        all.filter(GraphEdit.Merge.class::isInstance)
                .forEach(merge -> keys(merge)
                        .forEach(key -> merges.computeIfAbsent(key, _ -> new ArrayList<>())
                                .add(merge)));
        Set<String> found = new HashSet<>();
        Deque<GraphEdit> next = new ArrayDeque<>(edits);
        while (!next.isEmpty()) {
            keys(next.remove()).filter(found::add).forEach(key -> next.addAll(merges.getOrDefault(key, List.of())));
        }
        return found;
    }

    private static Stream<String> keys(GraphEdit edit) {
        return edit.touches().stream().map(Names::key);
    }
}
