package dev.sluice.store.graph;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Filter;
import dev.sluice.store.GraphIndex;
import dev.sluice.store.Page;
import java.util.function.Function;

/// Opens the graph that a caller sees. Thread-safe.
public final class Graphs {
    private final GraphIndex index;
    private final Cache<Scope, Overlay> overlays =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();

    public Graphs(GraphIndex index) {
        this.index = index;
    }

    public <T> T read(View view, Filter filter, Function<KnowledgeGraph, T> reading) {
        Overlay overlay = overlay(view.scope());
        return index.mentions(
                view,
                filter,
                mentions -> reading.apply(new KnowledgeGraph(mentions, overlay, filter.equals(Filter.NONE))));
    }

    /// Whether reads show the edit of this version.
    public boolean shows(Scope scope, long version) {
        return overlay(scope).version() >= version;
    }

    /// Only new edits are read, unless some of the old ones have been forgotten.
    private Overlay overlay(Scope scope) {
        Overlay known = requireNonNullElse(overlays.getIfPresent(scope), Overlay.NONE);
        Page<CatalogEntry.Edit> newer = index.edits(scope, known.version());
        if (newer.items().isEmpty() && newer.total() == known.size()) {
            return known;
        }
        Overlay current = known.size() + newer.items().size() == newer.total()
                ? known.then(newer.items())
                : Overlay.NONE.then(index.edits(scope, Overlay.NONE.version()).items());
        overlays.put(scope, current);
        return current;
    }
}
