package dev.sluice.store.opensearch;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Volume;
import dev.sluice.store.Catalog;
import dev.sluice.store.Census;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Edition;
import dev.sluice.store.Page;
import dev.sluice.store.Stage;
import dev.sluice.store.Status;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.layout.Held;
import dev.sluice.store.layout.Tags;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Reads of records.
class OpenSearchCatalog implements Catalog {
    private static final int MOST_PARTITIONS = 10_000;

    private final Index index;
    private final Manifests.Source manifests;

    OpenSearchCatalog(Index index, Manifests.Source manifests) {
        this.index = index;
        this.manifests = manifests;
    }

    @Override
    public Optional<StoredDocument> document(View view, String id) {
        return held(view, id).map(Held::stored);
    }

    @Override
    public Page<StoredDocument> documents(View view, DocumentQuery wanted) {
        Where listed = listed(view, wanted);
        int size = wanted.limit();
        if ((long) wanted.offset() + size > Index.PAGE) {
            // OpenSearch sets aside memory for all the hits that are asked for, so never ask beyond the end.
            long total = Index.total(index.searchRecords(listed.count()));
            size = (int) Math.min(size, total - wanted.offset());
            if (size <= 0) {
                return new Page<>(List.of(), total);
            }
        }
        String direction = wanted.descending() ? "desc" : "asc";
        String first = switch (wanted.order()) {
            case CREATED_AT -> Rows.CREATED;
            case UPDATED_AT -> Rows.UPDATED;
            case ID -> Rows.DOCUMENT;
            case FILE_PATH -> Rows.PATH;
        };
        JsonNode answer = index.searchRecords(Map.of(
                "query", listed.query(),
                "sort",
                        Stream.of(first, Rows.DOCUMENT)
                                .distinct()
                                .map(field -> Map.of(field, direction))
                                .toList(),
                "from", wanted.offset(),
                "size", size,
                "track_total_hits", true));
        return new Page<>(Rows.allHeld(answer).map(Held::stored).toList(), Index.total(answer));
    }

    @Override
    public void visit(
            View view, String prefix, Consumer<CatalogEntry.Archive> archives, Consumer<StoredDocument> documents) {
        Object named = Where.beginsWith(Rows.EXTERNAL_ID, prefix);
        try (Scroll ofArchives =
                        new Scroll(index, Where.visible(view, Rows.ARCHIVE).and(named));
                Scroll ofDocuments =
                        new Scroll(index, Where.visible(view, Rows.DOCUMENT).and(named))) {
            ofArchives.forEachSource(
                    row -> Rows.entry(row, CatalogEntry.Archive.class).ifPresent(archives));
            ofDocuments.forEachSource(row -> Rows.held(row).map(Held::stored).ifPresent(documents));
        }
    }

    @Override
    public Map<Status, Long> statusCounts(View view) {
        Map<Status, Long> counts = new EnumMap<>(Status.class);
        census(view).stages().forEach((stage, count) -> counts.merge(stage.status(), count, Long::sum));
        return counts;
    }

    @Override
    public Census census(View view) {
        JsonNode answer = index.searchRecords(Where.visible(view, Rows.DOCUMENT)
                .aggregate(Stream.of(Rows.STAGE, Rows.FAILURE)
                        .collect(Collectors.toMap(
                                field -> field,
                                field -> Map.of("terms", Map.of("field", field, "size", ErrorCode.values().length))))));
        Map<Stage, Long> stages = counts(answer, Rows.STAGE, Stage.class);
        Stream.of(Stage.values()).forEach(stage -> stages.putIfAbsent(stage, 0L));
        return new Census(stages, counts(answer, Rows.FAILURE, ErrorCode.class));
    }

    @Override
    public long countOlder(Scope scope, Collection<String> uploadIds, long version) {
        return uploadIds.isEmpty()
                ? 0
                : Index.total(index.searchRecords(Where.visible(View.whole(scope), Rows.DOCUMENT)
                        .and(Where.anyOf(Rows.UPLOAD, uploadIds))
                        .and(Where.between(Rows.VERSION, Long.MIN_VALUE, version))
                        .count()));
    }

    @Override
    public Page<Chunk> chunks(View view, String documentId, int offset, int limit) {
        Held held = held(view, documentId).orElse(null);
        if (held == null || held.edition() == null) {
            return new Page<>(List.of(), 0);
        }
        Edition edition = new Edition(held.edition(), held.document());
        int total = edition.live().content().chunkCount();
        List<String> ids = IntStream.range(offset, total)
                .limit(limit)
                .mapToObj(ordinal -> Rows.chunkId(new ChunkKey(edition.id(), ordinal)))
                .toList();
        Map<String, JsonNode> rows = index.get(ids);
        if (rows.size() < ids.size()
                && !held(view, documentId).map(Held::edition).equals(Optional.of(edition.id()))) {
            // It was replaced between the two reads.
            return chunks(view, documentId, offset, limit);
        }
        return new Page<>(
                ids.stream()
                        .map(rows::get)
                        .filter(Objects::nonNull)
                        .map(Rows::chunkOf)
                        .toList(),
                total);
    }

    @Override
    public Optional<CatalogEntry.Track> track(Scope scope, String trackId) {
        return Rows.entry(record(CatalogEntry.key(scope, "track", trackId)), CatalogEntry.Track.class);
    }

    @Override
    public List<CatalogEntry.Track> tracksWithRejections(Scope scope, int limit) {
        Where where = Where.kind(Rows.kind(Rows.REJECTIONS, scope));
        return Rows.entries(
                index.searchRecords(
                        Map.of("query", where.query(), "sort", Map.of(Rows.UPDATED, "desc"), "size", limit)),
                CatalogEntry.Track.class);
    }

    @Override
    public Optional<CatalogEntry.Notices> notices(Scope scope, String trackId, int batch) {
        return Rows.entry(
                record(new CatalogEntry.Notices(scope, trackId, batch, List.of()).key()), CatalogEntry.Notices.class);
    }

    @Override
    public Optional<CatalogEntry.Receipt> receipt(Scope scope, String requestId) {
        return Rows.entry(record(CatalogEntry.key(scope, "receipt", requestId)), CatalogEntry.Receipt.class);
    }

    @Override
    public long version() {
        return manifests.read().version();
    }

    @Override
    public Volume usage(Scope scope) {
        return Rows.entry(record(new CatalogEntry.Usage(scope, Volume.NONE).key()), CatalogEntry.Usage.class)
                .map(CatalogEntry.Usage::volume)
                .orElse(Volume.NONE);
    }

    @Override
    public List<CatalogEntry.Backlog> backlog() {
        return Rows.entries(
                index.searchRecords(Map.of("query", Where.kind(Rows.BACKLOG).query(), "size", MOST_PARTITIONS)),
                CatalogEntry.Backlog.class);
    }

    private @Nullable JsonNode record(String key) {
        String id = Rows.recordId(key);
        return index.get(List.of(id)).get(id);
    }

    private Optional<Held> held(View view, String id) {
        return Rows.held(record(Tags.documentKey(view.scope(), id))).filter(held -> held.isIn(view));
    }

    private static <E extends Enum<E>> Map<E, Long> counts(JsonNode answer, String field, Class<E> type) {
        Map<E, Long> counts = new EnumMap<>(type);
        for (JsonNode bucket : answer.path("aggregations").path(field).path("buckets")) {
            counts.put(
                    Enum.valueOf(type, bucket.path("key").asString()),
                    bucket.path("doc_count").asLong());
        }
        return counts;
    }

    private static Where listed(View view, DocumentQuery wanted) {
        Where where = Where.visible(view, Rows.DOCUMENT);
        if (!wanted.statuses().isEmpty()) {
            where = where.and(Where.anyOf(
                    Rows.STAGE,
                    Stream.of(Stage.values())
                            .filter(stage -> wanted.statuses().contains(stage.status()))
                            .map(Stage::name)
                            .toList()));
        }
        if (wanted.trackId() != null) {
            where = where.and(Where.is(Rows.TRACK, wanted.trackId()));
        }
        if (wanted.failure() != null) {
            where = where.and(Where.is(Rows.FAILURE, wanted.failure().name()));
        }
        if (wanted.pathPart() != null) {
            where = where.and(Where.holds(Rows.FOLDED_PATH, DocumentQuery.fold(wanted.pathPart())));
        }
        return where;
    }
}
