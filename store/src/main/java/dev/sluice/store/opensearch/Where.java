package dev.sluice.store.opensearch;

import dev.sluice.core.View;
import dev.sluice.store.Filter;
import dev.sluice.store.layout.Tags;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The conditions that rows must meet, in OpenSearch's query language. Users' text is only ever a value.
record Where(List<Object> all, List<Object> none) {
    static Where kind(String kind) {
        return new Where(List.of(is(Rows.KIND, kind)), List.of());
    }

    /// The rows of one kind that a caller may see.
    static Where visible(View view, String kind) {
        Where where = kind(Rows.kind(kind, view.scope()));
        return view.groups() == null ? where : where.and(anyOf(Rows.GROUP, Tags.groupsSeen(view.groups())));
    }

    static Map<String, Object> is(String field, Object value) {
        return Map.of("term", Map.of(field, value));
    }

    static Map<String, Object> anyOf(String field, Collection<?> values) {
        return Map.of("terms", Map.of(field, values));
    }

    static Map<String, Object> between(String field, long after, long before) {
        return Map.of("range", Map.of(field, Map.of("gt", after, "lt", before)));
    }

    /// As a range, since Lucene's own prefix query refuses a long one.
    static Map<String, Object> beginsWith(String field, String prefix) {
        return Map.of(
                "range",
                Map.of(field, Map.of("gte", prefix, "lt", prefix + Character.toString(Character.MAX_CODE_POINT))));
    }

    static Map<String, Object> holds(String field, String part) {
        return Map.of("wildcard", Map.of(field, "*" + part.replaceAll("[*?\\\\]", "\\\\$0") + "*"));
    }

    static Map<String, Object> either(List<?> conditions) {
        return Map.of("bool", Map.of("should", conditions));
    }

    Where and(Object condition) {
        return new Where(Stream.concat(all.stream(), Stream.of(condition)).toList(), none);
    }

    Where without(List<Object> conditions) {
        return new Where(all, Stream.concat(none.stream(), conditions.stream()).toList());
    }

    Where within(Filter filter) {
        Where where = this;
        if (filter.documentIds() != null) {
            where = where.and(anyOf(Rows.DOCUMENT, filter.documentIds()));
        }
        if (filter.pathPrefix() != null) {
            where = where.and(beginsWith(Rows.PATH, filter.pathPrefix()));
        }
        for (Map.Entry<String, Object> entry : filter.metadata().entrySet()) {
            where = where.and(is(Rows.METADATA, Tags.metadata(entry.getKey(), entry.getValue())));
        }
        return where;
    }

    Map<String, Object> query() {
        return Map.of("bool", Map.of("filter", all, "must_not", none));
    }

    /// Matches the rows that have any of these, and scores their sum.
    Map<String, Object> scoredBy(List<?> clauses) {
        return Map.of("bool", Map.of("filter", all, "must_not", none, "should", clauses, "minimum_should_match", 1));
    }

    /// A request for the number of rows alone.
    Map<String, Object> count() {
        return Map.of("query", query(), "size", 0, "track_total_hits", true);
    }

    /// A request for aggregations alone.
    Map<String, Object> aggregate(Map<String, ?> aggregations) {
        return Map.of("query", query(), "size", 0, "track_total_hits", false, "aggs", aggregations);
    }
}
