package dev.sluice.store.lucene;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Filter;
import dev.sluice.store.GraphIndex;
import dev.sluice.store.MentionIndex;
import dev.sluice.store.Page;
import dev.sluice.store.layout.Tags;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;

/// Reads of mentions and edits.
final class LuceneGraph implements GraphIndex {
    private final Index index;

    LuceneGraph(Index index) {
        this.index = index;
    }

    @Override
    public <T> T mentions(View view, Filter filter, Function<MentionIndex, T> reading) {
        return index.read(snapshot -> reading.apply(new LuceneMentions(snapshot, view, filter)));
    }

    @Override
    public Page<CatalogEntry.Edit> edits(Scope scope, long after) {
        Query all = new TermQuery(MentionRows.edits(scope));
        Query newer = new BooleanQuery.Builder()
                .add(all, BooleanClause.Occur.FILTER)
                .add(
                        NumericDocValuesField.newSlowRangeQuery(Rows.VERSION, after + 1, Long.MAX_VALUE),
                        BooleanClause.Occur.FILTER)
                .build();
        return index.read(snapshot -> {
            int total = snapshot.searcher.count(all);
            List<ScoreDoc> hits = total == 0 ? List.of() : List.of(snapshot.searcher.search(newer, total).scoreDocs);
            return new Page<>(
                    snapshot.rows(hits).stream()
                            .map(row -> Rows.entry(row, CatalogEntry.Edit.class))
                            .sorted(Comparator.comparingLong(CatalogEntry.Edit::version))
                            .toList(),
                    total);
        });
    }

    @Override
    public Footprint footprint(View view, String documentId) {
        Query owned = new BooleanQuery.Builder()
                .add(
                        new TermQuery(new Term(Rows.OWNER, Tags.documentKey(view.scope(), documentId))),
                        BooleanClause.Occur.SHOULD)
                .add(new TermQuery(new Term(Rows.UPLOAD, documentId)), BooleanClause.Occur.SHOULD)
                .build();
        return index.read(snapshot -> {
            FixedBitSet chunks = snapshot.matching(snapshot.visible(view, Rows.chunks(view.scope()))
                    .add(owned, BooleanClause.Occur.FILTER)
                    .build());
            SortedNumericDocValues hashes =
                    MultiDocValues.getSortedNumericValues(snapshot.reader(), MentionRows.FOOTPRINT);
            LongStream.Builder all = LongStream.builder();
            DocIdSetIterator rows = new BitSetIterator(chunks, 0);
            while (hashes != null && rows.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                for (int left = hashes.advanceExact(rows.docID()) ? hashes.docValueCount() : 0; left > 0; left--) {
                    all.add(hashes.nextValue());
                }
            }
            int[] counts = new int[2];
            all.build().sorted().distinct().forEach(hash -> counts[(int) (hash & 1)]++);
            return new Footprint(counts[0], counts[1]);
        });
    }
}
