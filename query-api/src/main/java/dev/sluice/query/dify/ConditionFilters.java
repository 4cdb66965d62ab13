package dev.sluice.query.dify;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.core.View;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.query.desk.Desk;
import dev.sluice.store.Catalog;
import dev.sluice.store.Filter;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Turns conditions into a filter for the store, so that they narrow the search itself and not only its results. The
/// store knows equal values. For any other condition the catalog is read, and the documents that meet it are
/// remembered until the store changes. Thread-safe.
final class ConditionFilters {

    /// Each can hold the id of every document of a knowledge base.
    private static final int REMEMBERED = 16;

    private final Catalog catalog;
    private final Cache<String, Set<String>> matches;

    ConditionFilters(Catalog catalog, Caches caches) {
        this.catalog = catalog;
        this.matches = caches.create("documents by condition", Duration.ofMinutes(10), REMEMBERED);
    }

    Filter of(View view, Conditions conditions) {
        Map<String, Object> equal = new HashMap<>();
        for (Condition condition : conditions.all()) {
            String name = condition.names().getFirst();
            if (conditions.any()
                    || !condition.operator().equals("is")
                    || condition.names().size() > 1
                    || Conditions.BUILT_IN.contains(name)
                    || equal.put(name, Condition.one(condition.value())) != null) {
                return new Filter(matching(view, conditions), null, Map.of());
            }
        }
        return new Filter(null, null, equal);
    }

    private Set<String> matching(View view, Conditions conditions) {
        String key = Desk.cacheKey(
                catalog,
                view,
                List.of(
                        conditions.any(),
                        conditions.all().stream()
                                .map(one -> List.of(
                                        one.names(), one.operator(), one.value().toString()))
                                .toList()));
        Set<String> ids = matches.getIfPresent(key);
        if (ids == null) {
            ids = read(view, conditions);
            matches.put(key, ids);
        }
        return ids;
    }

    private Set<String> read(View view, Conditions conditions) {
        Set<String> ids = new HashSet<>();
        catalog.visit(view, "", _ -> {}, stored -> {
            if (conditions.holdFor(Conditions.fields(stored.document()))) {
                ids.add(stored.document().id());
            }
        });
        return ids;
    }
}
