package dev.sluice.store.lucene;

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
import java.io.IOException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.WildcardQuery;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/// Reads of records.
class LuceneCatalog implements Catalog {
    private final Index index;

    LuceneCatalog(Index index) {
        this.index = index;
    }

    @Override
    public Optional<StoredDocument> document(View view, String id) {
        return index.read(snapshot -> held(snapshot, view, id).map(Held::stored));
    }

    @Override
    public Page<StoredDocument> documents(View view, DocumentQuery wanted) {
        return index.read(snapshot -> {
            Query query = listed(snapshot, view, wanted);
            int total = snapshot.searcher.count(query);
            int size = Math.min(wanted.limit(), total - wanted.offset());
            if (size <= 0) {
                return new Page<>(List.of(), total);
            }
            // A page costs its distance from the end that it is counted from, so count from the nearer one.
            boolean backwards = wanted.offset() > total / 2;
            int depth = backwards ? total - wanted.offset() : wanted.offset() + size;
            Sort sort = sort(wanted.order(), wanted.descending() != backwards);
            List<ScoreDoc> hits = List.of(snapshot.searcher.search(query, depth, sort).scoreDocs)
                    .subList(depth - size, depth);
            List<Document> rows = snapshot.rows(backwards ? hits.reversed() : hits);
            return new Page<>(rows.stream().map(row -> Rows.held(row).stored()).toList(), total);
        });
    }

    @Override
    public void visit(
            View view, String prefix, Consumer<CatalogEntry.Archive> archives, Consumer<StoredDocument> documents) {
        index.read(snapshot -> {
            visit(
                    snapshot,
                    snapshot.visible(view, Rows.archives(view.scope())),
                    prefix,
                    row -> archives.accept(Rows.entry(row, CatalogEntry.Archive.class)));
            visit(
                    snapshot,
                    snapshot.visible(view, Rows.documents(view.scope())),
                    prefix,
                    row -> documents.accept(Rows.held(row).stored()));
            return true;
        });
    }

    @Override
    public Map<Status, Long> statusCounts(View view) {
        return index.read(snapshot -> {
            Map<Status, Long> counts = new EnumMap<>(Status.class);
            for (Status status : Status.values()) {
                counts.put(status, count(snapshot, view, new Term(Rows.STATUS, status.text())));
            }
            return counts;
        });
    }

    @Override
    public Census census(View view) {
        return index.read(snapshot -> {
            Map<Stage, Long> stages = new EnumMap<>(Stage.class);
            for (Stage stage : Stage.values()) {
                stages.put(stage, count(snapshot, view, new Term(Rows.STAGE, stage.text())));
            }
            Map<ErrorCode, Long> failures = new EnumMap<>(ErrorCode.class);
            for (ErrorCode code : ErrorCode.values()) {
                long count = count(snapshot, view, new Term(Rows.FAILURE, code.name()));
                if (count > 0) {
                    failures.put(code, count);
                }
            }
            return new Census(stages, failures);
        });
    }

    @Override
    public long countOlder(Scope scope, Collection<String> uploadIds, long version) {
        return index.read(snapshot -> snapshot.searcher.count(snapshot.visible(View.whole(scope), Rows.documents(scope))
                .add(Snapshot.anyOf(Rows.UPLOAD, uploadIds.stream()), BooleanClause.Occur.FILTER)
                .add(
                        NumericDocValuesField.newSlowRangeQuery(Rows.VERSION, Long.MIN_VALUE, version - 1),
                        BooleanClause.Occur.FILTER)
                .build()));
    }

    @Override
    public Page<Chunk> chunks(View view, String documentId, int offset, int limit) {
        return index.read(snapshot -> {
            Held held = held(snapshot, view, documentId).orElse(null);
            if (held == null || held.edition() == null) {
                return new Page<>(List.of(), 0);
            }
            Edition edition = new Edition(held.edition(), held.document());
            int total = edition.live().content().chunkCount();
            List<Term> ids = IntStream.range(offset, total)
                    .limit(limit)
                    .mapToObj(ordinal -> Rows.chunkId(new ChunkKey(edition.id(), ordinal)))
                    .toList();
            return new Page<>(
                    snapshot.fetch(ids).stream()
                            .flatMap(Optional::stream)
                            .map(Rows::chunkOf)
                            .toList(),
                    total);
        });
    }

    @Override
    public Optional<CatalogEntry.Track> track(Scope scope, String trackId) {
        return entry(CatalogEntry.key(scope, "track", trackId), CatalogEntry.Track.class);
    }

    @Override
    public List<CatalogEntry.Track> tracksWithRejections(Scope scope, int limit) {
        Sort newest = new Sort(new SortField(DocumentQuery.Order.UPDATED_AT.name(), SortField.Type.LONG, true));
        return index.read(snapshot -> snapshot
                .rows(List.of(snapshot.searcher.search(new TermQuery(Rows.rejections(scope)), limit, newest).scoreDocs))
                .stream()
                .map(row -> Rows.entry(row, CatalogEntry.Track.class))
                .toList());
    }

    @Override
    public Optional<CatalogEntry.Notices> notices(Scope scope, String trackId, int batch) {
        return entry(new CatalogEntry.Notices(scope, trackId, batch, List.of()).key(), CatalogEntry.Notices.class);
    }

    @Override
    public Optional<CatalogEntry.Receipt> receipt(Scope scope, String requestId) {
        return entry(CatalogEntry.key(scope, "receipt", requestId), CatalogEntry.Receipt.class);
    }

    @Override
    public long version() {
        return index.read(snapshot -> snapshot.version);
    }

    @Override
    public Volume usage(Scope scope) {
        return entry(new CatalogEntry.Usage(scope, Volume.NONE).key(), CatalogEntry.Usage.class)
                .map(CatalogEntry.Usage::volume)
                .orElse(Volume.NONE);
    }

    @Override
    public List<CatalogEntry.Backlog> backlog() {
        return index.read(snapshot -> snapshot.backlog);
    }

    /// A caller's id can name a record of another type: `track#0` is the key of a track's notices.
    private <T extends CatalogEntry> Optional<T> entry(String key, Class<T> type) {
        return index.read(snapshot -> snapshot.record(key))
                .map(row -> Rows.entry(row, CatalogEntry.class))
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static void visit(Snapshot snapshot, BooleanQuery.Builder query, String prefix, Consumer<Document> action)
            throws IOException {
        if (!prefix.isEmpty()) {
            // The range of all terms with this prefix. Lucene's own prefix query refuses a long one.
            BytesRefBuilder last = new BytesRefBuilder();
            last.copyChars(prefix);
            last.append((byte) 0xff);
            query.add(
                    SortedDocValuesField.newSlowRangeQuery(
                            Rows.EXTERNAL_ID, new BytesRef(prefix), last.get(), true, false),
                    BooleanClause.Occur.FILTER);
        }
        StoredFields stored = snapshot.searcher.storedFields();
        DocIdSetIterator rows = new BitSetIterator(snapshot.matching(query.build()), 0);
        while (rows.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            action.accept(stored.document(rows.docID()));
        }
    }

    private static Optional<Held> held(Snapshot snapshot, View view, String id) throws IOException {
        return snapshot.document(view, Tags.documentKey(view.scope(), id));
    }

    private static long count(Snapshot snapshot, View view, Term term) throws IOException {
        return snapshot.searcher.count(snapshot.visible(view, Rows.documents(view.scope()))
                .add(new TermQuery(term), BooleanClause.Occur.FILTER)
                .build());
    }

    private static Query listed(Snapshot snapshot, View view, DocumentQuery wanted) {
        BooleanQuery.Builder query = snapshot.visible(view, Rows.documents(view.scope()));
        if (!wanted.statuses().isEmpty()) {
            query.add(
                    Snapshot.anyOf(Rows.STATUS, wanted.statuses().stream().map(Status::text)),
                    BooleanClause.Occur.FILTER);
        }
        if (wanted.trackId() != null) {
            query.add(new TermQuery(new Term(Rows.TRACK, wanted.trackId())), BooleanClause.Occur.FILTER);
        }
        if (wanted.failure() != null) {
            query.add(new TermQuery(new Term(Rows.FAILURE, wanted.failure().name())), BooleanClause.Occur.FILTER);
        }
        if (wanted.pathPart() != null) {
            String literal = DocumentQuery.fold(wanted.pathPart()).replaceAll("[*?\\\\]", "\\\\$0");
            query.add(new WildcardQuery(new Term(Rows.FOLDED_PATH, "*" + literal + "*")), BooleanClause.Occur.FILTER);
        }
        return query.build();
    }

    private static Sort sort(DocumentQuery.Order order, boolean descending) {
        SortField.Type type = switch (order) {
            case CREATED_AT, UPDATED_AT -> SortField.Type.LONG;
            case ID, FILE_PATH -> SortField.Type.STRING;
        };
        return new Sort(
                new SortField(order.name(), type, descending),
                new SortField(DocumentQuery.Order.ID.name(), SortField.Type.STRING, descending));
    }
}
