package dev.sluice.store.lucene;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IOSupplier;

/// The chunks of one [Snapshot] that one kind of caller may see, with the counts among them that are dear to make.
/// Thread-safe.
final class VisibleChunks {
    /// A term of fewer rows is counted sooner than its count is looked up.
    private static final int COMMON = 128;

    private final FixedBitSet rows;

    /// Whether no chunk of the knowledge base is deleted or hidden, so that Lucene's own counts are right.
    private final boolean all;

    private final Map<Term, Integer> counts = new ConcurrentHashMap<>();

    /// @param written how many chunks of the knowledge base the index holds, deleted ones included
    VisibleChunks(FixedBitSet rows, int written) {
        this.rows = rows;
        this.all = rows.cardinality() == written;
    }

    boolean has(int row) {
        return rows.get(row);
    }

    /// How many have the current term.
    ///
    /// @param postings gives that term's rows
    int count(String field, TermsEnum term, IOSupplier<PostingsEnum> postings) throws IOException {
        int written = term.docFreq();
        Integer known =
                all ? Integer.valueOf(written) : written < COMMON ? null : counts.get(new Term(field, term.term()));
        if (known != null) {
            return known;
        }
        int count = 0;
        for (PostingsEnum found = postings.get(); found.nextDoc() != DocIdSetIterator.NO_MORE_DOCS; ) {
            count += rows.get(found.docID()) ? 1 : 0;
        }
        if (written >= COMMON) {
            counts.put(new Term(field, term.term()), count);
        }
        return count;
    }
}
