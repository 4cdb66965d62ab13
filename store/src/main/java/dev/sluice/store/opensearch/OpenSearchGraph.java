package dev.sluice.store.opensearch;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Filter;
import dev.sluice.store.GraphIndex;
import dev.sluice.store.MentionIndex;
import dev.sluice.store.Page;
import dev.sluice.store.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/// Reads of mentions and edits.
final class OpenSearchGraph implements GraphIndex {
    /// OpenSearch's highest. Counts below it are all but exact.
    private static final int PRECISION = 40_000;

    private final Index index;
    private final Manifests.Source manifests;
    private final Search search;

    OpenSearchGraph(Index index, Manifests.Source manifests, Search search) {
        this.index = index;
        this.manifests = manifests;
        this.search = search;
    }

    @Override
    public <T> T mentions(View view, Filter filter, Function<MentionIndex, T> reading) {
        return reading.apply(
                new OpenSearchMentions(index, chunks(view).within(filter), keys -> search.passages(view, keys)));
    }

    @Override
    public Page<CatalogEntry.Edit> edits(Scope scope, long after) {
        List<CatalogEntry.Edit> edits = new ArrayList<>();
        while (true) {
            JsonNode answer = index.searchRecords(Map.of(
                    "query", Where.kind(Rows.kind(Rows.EDIT, scope)).query(),
                    "aggs", Map.of("all", Map.of("value_count", Map.of("field", Rows.VERSION))),
                    "post_filter",
                            Where.between(
                                    Rows.VERSION,
                                    edits.isEmpty() ? after : edits.getLast().version(),
                                    Long.MAX_VALUE),
                    "sort", Rows.VERSION,
                    "size", Index.PAGE));
            List<CatalogEntry.Edit> page = Rows.entries(answer, CatalogEntry.Edit.class);
            edits.addAll(page);
            if (page.size() < Index.PAGE) {
                return new Page<>(edits, answer.at("/aggregations/all/value").asLong());
            }
        }
    }

    @Override
    public Footprint footprint(View view, String documentId) {
        JsonNode counts = index.search(chunks(view)
                        .and(Where.either(
                                List.of(Where.is(Rows.DOCUMENT, documentId), Where.is(Rows.UPLOAD, documentId))))
                        .aggregate(Map.of(Rows.NAME, distinct(Rows.NAME), Rows.PAIR, distinct(Rows.PAIR))))
                .path("aggregations");
        return new Footprint(
                counts.path(Rows.NAME).path("value").asInt(),
                counts.path(Rows.PAIR).path("value").asInt());
    }

    private Where chunks(View view) {
        return Where.visible(view, Rows.CHUNK).without(manifests.read().hidden());
    }

    private static Map<String, Object> distinct(String field) {
        return Map.of("cardinality", Map.of("field", field, "precision_threshold", PRECISION));
    }
}
