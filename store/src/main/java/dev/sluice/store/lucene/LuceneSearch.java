package dev.sluice.store.lucene;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Filter;
import dev.sluice.store.Passage;
import dev.sluice.store.Search;
import dev.sluice.store.layout.ByteVectors;
import dev.sluice.store.layout.Held;
import dev.sluice.store.layout.Rarity;
import dev.sluice.store.layout.Tags;
import dev.sluice.store.text.Keyword;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.KnnByteVectorQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.VectorUtil;
import org.jspecify.annotations.Nullable;

/// BM25 over chunks' terms and HNSW over their vectors. Queries are built from terms, and nothing is parsed.
final class LuceneSearch implements Search {
    /// A keyword, and a query that scores how often a chunk has it.
    private record Clause(Candidates.Weighted keyword, Query frequency) {}

    private final Index index;

    LuceneSearch(Index index) {
        this.index = index;
    }

    @Override
    public Candidates candidates(
            View view, Filter filter, List<Keyword> keywords, float @Nullable [] vector, int limit) {
        byte[] direction = vector == null ? null : ByteVectors.of(vector);
        return index.read(snapshot -> {
            List<Clause> clauses = clauses(snapshot, view.scope(), keywords);
            BooleanQuery.Builder byKeywords = allowed(snapshot, view, filter, Rows.chunks(view.scope()));
            for (Clause clause : clauses) {
                byKeywords.add(
                        new BoostQuery(
                                clause.frequency(), (float) clause.keyword().weight()),
                        BooleanClause.Occur.SHOULD);
            }
            Set<ChunkKey> found = new LinkedHashSet<>();
            collect(snapshot, byKeywords.setMinimumNumberShouldMatch(1).build(), limit, found);
            if (direction != null) {
                BooleanQuery rows = allowed(snapshot, view, filter, Rows.vectors(view.scope()))
                        .build();
                // A filter is run over all vectors before the search begins, so one that lets all pass is left out.
                boolean all = rows.clauses().size() == 1 && snapshot.hasOnlyVectorsOf(view.scope());
                collect(
                        snapshot,
                        new KnnByteVectorQuery(Rows.VECTOR, direction, limit, all ? null : rows),
                        limit,
                        found);
            }
            return new Candidates(
                    clauses.stream().map(Clause::keyword).toList(),
                    measure(snapshot, List.copyOf(found), clauses, direction));
        });
    }

    @Override
    public List<Candidates.Candidate> measure(
            View view, List<Keyword> keywords, float @Nullable [] vector, List<ChunkKey> keys) {
        byte[] direction = vector == null ? null : ByteVectors.of(vector);
        return index.read(snapshot -> measure(snapshot, keys, clauses(snapshot, view.scope(), keywords), direction));
    }

    @Override
    public List<Passage> passages(View view, List<ChunkKey> keys) {
        return index.read(snapshot -> passages(snapshot, view, keys));
    }

    static List<Passage> passages(Snapshot snapshot, View view, List<ChunkKey> keys) throws IOException {
        List<Optional<Document>> rows =
                snapshot.fetch(keys.stream().map(Rows::chunkId).toList());
        Map<String, Optional<Held>> documents = new HashMap<>();
        List<Passage> passages = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            ChunkKey key = keys.get(i);
            Document row = rows.get(i).orElse(null);
            if (row != null) {
                String owner = row.get(Rows.DOCUMENT);
                if (!documents.containsKey(owner)) {
                    documents.put(owner, snapshot.document(view, owner));
                }
                requireNonNull(documents.get(owner))
                        .filter(held -> key.edition().equals(held.edition()))
                        .ifPresent(held -> passages.add(new Passage(key, held.document(), Rows.chunkOf(row))));
            }
        }
        return passages;
    }

    static BooleanQuery.Builder allowed(Snapshot snapshot, View view, Filter filter, Term kind) {
        BooleanQuery.Builder query = snapshot.visible(view, kind);
        if (filter.documentIds() != null) {
            Stream<String> keys = filter.documentIds().stream().map(id -> Tags.documentKey(view.scope(), id));
            query.add(Snapshot.anyOf(Rows.OWNER, keys), BooleanClause.Occur.FILTER);
        }
        if (filter.pathPrefix() != null) {
            query.add(new PrefixQuery(new Term(Rows.PATH, filter.pathPrefix())), BooleanClause.Occur.FILTER);
        }
        filter.metadata()
                .forEach((key, value) ->
                        query.add(new TermQuery(Rows.metadata(key, value)), BooleanClause.Occur.FILTER));
        return query;
    }

    private static List<Clause> clauses(Snapshot snapshot, Scope scope, List<Keyword> keywords) throws IOException {
        String prefix = Tags.termPrefix(scope);
        int chunks = snapshot.reader().docFreq(Rows.chunks(scope));
        List<TermsEnum> dictionaries = new ArrayList<>();
        for (LeafReaderContext leaf : snapshot.reader().leaves()) {
            dictionaries.add(Terms.getTerms(leaf.reader(), Rows.TERMS).iterator());
        }
        List<Clause> clauses = new ArrayList<>();
        for (Keyword keyword : keywords) {
            List<Query> present = new ArrayList<>();
            int most = 0;
            for (String text : keyword.terms()) {
                Term term = new Term(Rows.TERMS, prefix + text);
                int count = 0;
                for (TermsEnum dictionary : dictionaries) {
                    count += dictionary.seekExact(term.bytes()) ? dictionary.docFreq() : 0;
                }
                if (count > 0) {
                    present.add(new TermQuery(term));
                    most = Math.max(most, count);
                }
            }
            clauses.add(new Clause(Rarity.weigh(keyword, most, chunks), new DisjunctionMaxQuery(present, 0)));
        }
        return Rarity.mostTelling(clauses, Clause::keyword);
    }

    private static void collect(Snapshot snapshot, Query query, int limit, Set<ChunkKey> found) throws IOException {
        ScoreDoc[] hits = snapshot.searcher.search(query, limit).scoreDocs;
        found.addAll(snapshot.keys(Stream.of(hits).mapToInt(hit -> hit.doc)).values());
    }

    private static List<Candidates.Candidate> measure(
            Snapshot snapshot, List<ChunkKey> keys, List<Clause> clauses, byte @Nullable [] direction)
            throws IOException {
        int[] rows = snapshot.find(keys.stream().map(Rows::chunkId).toList());
        List<Integer> inOrder = IntStream.range(0, rows.length)
                .filter(i -> rows[i] >= 0)
                .boxed()
                .sorted(Comparator.comparingInt(i -> rows[i]))
                .toList();
        List<float[]> scores = new ArrayList<>();
        for (Clause clause : clauses) {
            scores.add(snapshot.scores(clause.frequency(), rows, inOrder));
        }
        List<Optional<byte[]>> vectors = snapshot.vectors(
                direction == null
                        ? List.of()
                        : keys.stream().map(Rows::vectorId).toList());
        List<Candidates.Candidate> candidates = new ArrayList<>();
        for (int i : inOrder) {
            int chunk = i;
            OptionalDouble similarity = direction == null || vectors.get(i).isEmpty()
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(
                            VectorUtil.cosine(direction, vectors.get(i).orElseThrow()));
            candidates.add(new Candidates.Candidate(
                    keys.get(i), scores.stream().map(score -> score[chunk]).toList(), similarity));
        }
        return candidates;
    }
}
