package dev.sluice.store.opensearch;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.store.Edition;
import dev.sluice.store.layout.Held;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import tools.jackson.databind.JsonNode;

/// The records of a writer's partitions, as it last wrote them. Nobody else writes those, so it can remember them.
final class Records {
    private static final int REMEMBERED = 50_000;
    private static final int IDS_A_REQUEST = 2_000;

    private final Steps steps;
    /// Documents whose record the index does not show yet.
    private final Map<String, Optional<Held>> unrefreshed = new HashMap<>();

    private final Cache<String, Optional<Held>> recent = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .executor(Runnable::run)
            .build();

    Records(Steps steps) {
        this.steps = steps;
    }

    Optional<Held> held(String key) {
        return requireNonNull(held(List.of(key)).get(key));
    }

    Map<String, Optional<Held>> held(Collection<String> keys) {
        Map<String, Optional<Held>> held = new HashMap<>(recent.getAllPresent(keys));
        keys.stream().filter(unrefreshed::containsKey).forEach(key -> held.put(key, unrefreshed.get(key)));
        List<String> unknown =
                keys.stream().filter(key -> !held.containsKey(key)).toList();
        for (List<String> some :
                unknown.stream().gather(Gatherers.windowFixed(IDS_A_REQUEST)).toList()) {
            Map<String, JsonNode> rows =
                    steps.index.get(some.stream().map(Rows::recordId).toList());
            for (String key : some) {
                Optional<Held> found = Rows.held(rows.get(Rows.recordId(key)));
                held.put(key, found);
                recent.put(key, found);
            }
        }
        return held;
    }

    Optional<Held> live(Edition edition) {
        return held(edition.document().key()).filter(held -> edition.id().equals(held.edition()));
    }

    void set(Held held) {
        String key = held.document().key();
        set(
                key,
                Optional.of(held),
                Rows.record(held, steps.tenure(key).manifest().partition()));
    }

    void remove(String key) {
        set(key, Optional.empty(), Rows.TOMBSTONE);
    }

    void refreshed() {
        recent.putAll(unrefreshed);
        unrefreshed.clear();
    }

    private void set(String key, Optional<Held> held, Map<String, Object> row) {
        Tenure tenure = steps.tenure(key);
        Optional<String> before = held(key).map(Held::edition);
        boolean switches = !before.equals(held.map(Held::edition));
        if (switches) {
            before.ifPresent(tenure::kill);
            held.map(Held::edition).ifPresent(tenure.staged::remove);
        }
        tenure.setRecord(Rows.recordId(key), row, switches);
        unrefreshed.put(key, held);
    }
}
