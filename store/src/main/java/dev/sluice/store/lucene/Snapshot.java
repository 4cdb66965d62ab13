package dev.sluice.store.lucene;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.layout.Held;
import dev.sluice.store.layout.Rarity;
import dev.sluice.store.layout.Tags;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.ByteVectorValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.KnnVectorValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/// The index as of one refresh. Thread-safe.
final class Snapshot {
    private static final AtomicLong VERSIONS = new AtomicLong();

    final long version = VERSIONS.incrementAndGet();
    final IndexSearcher searcher;
    /// The editions that are being loaded.
    final List<String> staged = new ArrayList<>();

    /// Every upload asks for it.
    final List<CatalogEntry.Backlog> backlog;

    private final Cache<Query, VisibleChunks> visibleChunks =
            Caffeine.newBuilder().maximumSize(16).build();

    Snapshot(DirectoryReader reader) throws IOException {
        this.searcher = new IndexSearcher(reader);
        searcher.setSimilarity(Rarity.FREQUENCY);
        this.backlog = all(Rows.BACKLOG).stream()
                .map(row -> Rows.entry(row, CatalogEntry.Backlog.class))
                .toList();
        all(Rows.STAGING).forEach(row -> staged.add(row.get(Rows.LIVE_EDITION)));
    }

    DirectoryReader reader() {
        return (DirectoryReader) searcher.getIndexReader();
    }

    /// The rows of one kind that a caller may see. The caller adds its own conditions.
    BooleanQuery.Builder visible(View view, Term kind) {
        BooleanQuery.Builder query = new BooleanQuery.Builder().add(new TermQuery(kind), BooleanClause.Occur.FILTER);
        if (view.groups() != null) {
            query.add(anyOf(Rows.GROUP, Tags.groupsSeen(view.groups()).stream()), BooleanClause.Occur.FILTER);
        }
        if (!staged.isEmpty()) {
            query.add(anyOf(Rows.EDITION, staged.stream()), BooleanClause.Occur.MUST_NOT);
        }
        return query;
    }

    static Query anyOf(String field, Stream<String> values) {
        return new TermInSetQuery(field, values.map(BytesRef::new).toList());
    }

    /// For each term, the number of a row that has it, or -1. The terms are of one field.
    int[] find(List<Term> terms) throws IOException {
        int[] rows = new int[terms.size()];
        Arrays.fill(rows, -1);
        for (LeafReaderContext leaf : terms.isEmpty() ? List.<LeafReaderContext>of() : reader().leaves()) {
            TermsEnum dictionary =
                    Terms.getTerms(leaf.reader(), terms.getFirst().field()).iterator();
            Bits live = leaf.reader().getLiveDocs();
            PostingsEnum postings = null;
            for (int i = 0; i < rows.length; i++) {
                if (rows[i] < 0 && dictionary.seekExact(terms.get(i).bytes())) {
                    postings = dictionary.postings(postings, PostingsEnum.NONE);
                    while (rows[i] < 0 && postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                        rows[i] = live == null || live.get(postings.docID()) ? leaf.docBase + postings.docID() : -1;
                    }
                }
            }
        }
        return rows;
    }

    /// For each term, the stored fields of a row that has it.
    List<Optional<Document>> fetch(List<Term> terms) throws IOException {
        StoredFields stored = searcher.storedFields();
        List<Optional<Document>> rows = new ArrayList<>();
        for (int row : find(terms)) {
            rows.add(row < 0 ? Optional.empty() : Optional.of(stored.document(row)));
        }
        return rows;
    }

    Optional<Document> record(String key) throws IOException {
        return fetch(List.of(Rows.recordId(key))).getFirst();
    }

    Optional<Held> document(View view, String key) throws IOException {
        return record(key).map(Rows::held).filter(held -> held.isIn(view));
    }

    /// The query's score for each row, or 0.
    ///
    /// @param inOrder the indexes of `rows`, by rising row number
    float[] scores(Query query, int[] rows, List<Integer> inOrder) throws IOException {
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1);
        float[] scores = new float[rows.length];
        int next = 0;
        for (LeafReaderContext leaf : reader().leaves()) {
            int end = leaf.docBase + leaf.reader().maxDoc();
            Scorer scorer = next < inOrder.size() && rows[inOrder.get(next)] < end ? weight.scorer(leaf) : null;
            for (; next < inOrder.size() && rows[inOrder.get(next)] < end; next++) {
                int row = rows[inOrder.get(next)] - leaf.docBase;
                if (scorer != null && (scorer.docID() < row ? scorer.iterator().advance(row) : scorer.docID()) == row) {
                    scores[inOrder.get(next)] = scorer.score();
                }
            }
        }
        return scores;
    }

    /// For each term, the vector of a row that has it.
    List<Optional<byte[]>> vectors(List<Term> terms) throws IOException {
        List<Optional<byte[]>> vectors = new ArrayList<>();
        for (int row : find(terms)) {
            vectors.add(row < 0 ? Optional.empty() : Optional.of(vector(row)));
        }
        return vectors;
    }

    List<Document> rows(List<ScoreDoc> hits) throws IOException {
        StoredFields stored = searcher.storedFields();
        List<Document> rows = new ArrayList<>();
        for (ScoreDoc hit : hits) {
            rows.add(stored.document(hit.doc));
        }
        return rows;
    }

    /// For kinds that have few rows.
    List<Document> all(Term kind) throws IOException {
        int most = reader().docFreq(kind);
        return most == 0 ? List.of() : rows(List.of(searcher.search(new TermQuery(kind), most).scoreDocs));
    }

    /// @param allowed matches some of the knowledge base's chunks
    VisibleChunks chunks(Scope scope, Query allowed) {
        return visibleChunks.get(
                allowed,
                _ -> Index.unchecked(
                        this, _ -> new VisibleChunks(matching(allowed), reader().docFreq(Rows.chunks(scope)))));
    }

    boolean hasOnlyVectorsOf(Scope scope) throws IOException {
        long written = 0;
        for (LeafReaderContext leaf : reader().leaves()) {
            ByteVectorValues vectors = leaf.reader().getByteVectorValues(Rows.VECTOR);
            written += vectors == null ? 0 : vectors.size();
        }
        return written == reader().docFreq(Rows.vectors(scope));
    }

    /// The live rows that match.
    FixedBitSet matching(Query query) throws IOException {
        FixedBitSet rows = new FixedBitSet(reader().maxDoc());
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
        for (LeafReaderContext leaf : reader().leaves()) {
            Scorer scorer = weight.scorer(leaf);
            if (scorer != null) {
                FixedBitSet own = new FixedBitSet(leaf.reader().maxDoc());
                own.or(scorer.iterator());
                Bits live = leaf.reader().getLiveDocs();
                if (live != null) {
                    live.applyMask(own, 0);
                }
                FixedBitSet.orRange(own, 0, rows, leaf.docBase, own.length());
            }
        }
        return rows;
    }

    /// The chunks that chunks' or vectors' rows stand for.
    Map<Integer, ChunkKey> keys(IntStream rows) throws IOException {
        Map<Integer, ChunkKey> keys = new HashMap<>();
        int[] inOrder = rows.sorted().distinct().toArray();
        for (int next = 0; next < inOrder.length; ) {
            LeafReaderContext leaf = leaf(inOrder[next]);
            SortedDocValues editions = DocValues.getSorted(leaf.reader(), Rows.EDITION);
            NumericDocValues ordinals = DocValues.getNumeric(leaf.reader(), Rows.ORDINAL);
            for (;
                    next < inOrder.length
                            && inOrder[next] < leaf.docBase + leaf.reader().maxDoc();
                    next++) {
                editions.advanceExact(inOrder[next] - leaf.docBase);
                ordinals.advanceExact(inOrder[next] - leaf.docBase);
                keys.put(
                        inOrder[next],
                        new ChunkKey(
                                editions.lookupOrd(editions.ordValue()).utf8ToString(), (int) ordinals.longValue()));
            }
        }
        return keys;
    }

    private byte[] vector(int row) throws IOException {
        LeafReaderContext leaf = leaf(row);
        ByteVectorValues vectors = leaf.reader().getByteVectorValues(Rows.VECTOR);
        KnnVectorValues.DocIndexIterator rows = vectors.iterator();
        rows.advance(row - leaf.docBase);
        return vectors.vectorValue(rows.index()).clone();
    }

    private LeafReaderContext leaf(int row) {
        List<LeafReaderContext> leaves = reader().leaves();
        return leaves.get(ReaderUtil.subIndex(row, leaves));
    }
}
