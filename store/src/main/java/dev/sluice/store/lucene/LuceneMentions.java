package dev.sluice.store.lucene;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.View;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Filter;
import dev.sluice.store.MentionIndex;
import dev.sluice.store.Page;
import dev.sluice.store.Pair;
import dev.sluice.store.Passage;
import dev.sluice.store.layout.Tags;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/// Answers from the term dictionaries of [MentionRows], counting only the rows that the caller may see.
final class LuceneMentions implements MentionIndex {
    @FunctionalInterface
    private interface Visitor {
        void visit(String start, TermsEnum term) throws IOException;
    }

    private record Placed(long place, int row) {}

    private final Snapshot snapshot;
    private final View view;
    private final String prefix;
    private final VisibleChunks visible;

    private @Nullable PostingsEnum postings;

    LuceneMentions(Snapshot snapshot, View view, Filter filter) {
        this.snapshot = snapshot;
        this.view = view;
        this.prefix = Tags.termPrefix(view.scope());
        this.visible = snapshot.chunks(
                view.scope(),
                LuceneSearch.allowed(snapshot, view, filter, Rows.chunks(view.scope()))
                        .build());
    }

    @Override
    public List<Form> forms(Collection<String> keys) {
        List<Form> forms = new ArrayList<>();
        scan(MentionRows.ENTITY, starts(keys), (_, term) -> addForm(term, forms));
        return forms;
    }

    @Override
    public List<Form> formsContaining(String part) {
        if (!part.isEmpty()) {
            return forms(Index.unchecked(snapshot, _ -> keysContaining(part)));
        }
        List<Form> forms = new ArrayList<>();
        scan(MentionRows.ENTITY, List.of(""), (_, term) -> addForm(term, forms));
        return forms;
    }

    @Override
    public List<String> commonest(int limit) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        scan(
                MentionRows.ENTITY,
                List.of(""),
                (_, term) -> counts.merge(key(term), count(MentionRows.ENTITY, term), Integer::sum));
        return counts.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public List<Link> links(Collection<String> keys) {
        List<Link> links = new ArrayList<>();
        scan(MentionRows.RELATION, starts(keys), (_, term) -> {
            int chunks = count(MentionRows.RELATION, term);
            if (chunks > 0) {
                String[] parts = parts(term);
                links.add(new Link(parts[0], parts[1], chunks));
            }
        });
        return links;
    }

    @Override
    public Map<String, Page<ChunkKey>> naming(Collection<String> keys, int limit) {
        return chunks(MentionRows.ENTITY, keys, MentionRows::start, limit);
    }

    @Override
    public Map<String, Page<ChunkKey>> about(Collection<String> keys, int limit) {
        return chunks(MentionRows.SUBJECT, keys, MentionRows::start, limit);
    }

    @Override
    public Map<Pair, Page<ChunkKey>> stating(Collection<Pair> pairs, int limit) {
        return chunks(MentionRows.RELATION, pairs, MentionRows::start, limit);
    }

    @Override
    public List<Passage> passages(List<ChunkKey> keys) {
        return Index.unchecked(snapshot, _ -> LuceneSearch.passages(snapshot, view, keys));
    }

    private <K> Map<K, Page<ChunkKey>> chunks(
            String field, Collection<K> wanted, Function<K, String> start, int limit) {
        Map<String, K> byStart = new HashMap<>();
        wanted.forEach(one -> byStart.put(start.apply(one), one));
        Map<String, Integer> totals = new HashMap<>();
        Map<String, PriorityQueue<Placed>> first = new HashMap<>();
        scan(
                field,
                byStart.keySet(),
                (found, term) -> totals.merge(
                        found,
                        limit == 0
                                ? count(field, term)
                                : keepFirst(
                                        term,
                                        first.computeIfAbsent(
                                                found,
                                                _ -> new PriorityQueue<>(Comparator.comparingLong(Placed::place)
                                                        .reversed())),
                                        limit),
                        Integer::sum));
        Map<Integer, ChunkKey> keys = Index.unchecked(
                snapshot,
                _ -> snapshot.keys(
                        first.values().stream().flatMap(Collection::stream).mapToInt(Placed::row)));
        Map<K, Page<ChunkKey>> pages = new HashMap<>();
        totals.forEach((found, total) -> {
            if (total > 0) {
                pages.put(
                        requireNonNull(byStart.get(found)),
                        new Page<>(
                                first.getOrDefault(found, new PriorityQueue<>()).stream()
                                        .sorted(Comparator.comparingLong(Placed::place))
                                        .map(placed -> requireNonNull(keys.get(placed.row())))
                                        .toList(),
                                total));
            }
        });
        return pages;
    }

    /// Keeps the first `limit` of the term's rows and those already in the heap. Returns how many the term has.
    private int keepFirst(TermsEnum term, PriorityQueue<Placed> heap, int limit) throws IOException {
        PostingsEnum rows = rows(term);
        NumericDocValues places = MultiDocValues.getNumericValues(snapshot.reader(), MentionRows.PLACE);
        int count = 0;
        for (int row = rows.nextDoc(); row != DocIdSetIterator.NO_MORE_DOCS; row = rows.nextDoc()) {
            if (visible.has(row) && places.advanceExact(row)) {
                count++;
                if (heap.size() < limit || places.longValue() < heap.element().place()) {
                    heap.add(new Placed(places.longValue(), row));
                }
                if (heap.size() > limit) {
                    heap.remove();
                }
            }
        }
        return count;
    }

    /// Visits the terms that begin in one of these ways. Taken in order, most starts that nothing has need no seek.
    private void scan(String field, Collection<String> starts, Visitor visitor) {
        if (starts.isEmpty()) {
            return;
        }
        SortedMap<BytesRef, String> inOrder = new TreeMap<>();
        starts.forEach(start -> inOrder.put(new BytesRef(prefix + start), start));
        Index.unchecked(snapshot, _ -> {
            Terms all = MultiTerms.getTerms(snapshot.reader(), field);
            TermsEnum terms = all == null ? TermsEnum.EMPTY : all.iterator();
            BytesRef term = new BytesRef();
            for (Map.Entry<BytesRef, String> start : inOrder.entrySet()) {
                if (term != null && term.compareTo(start.getKey()) < 0) {
                    term = terms.seekCeil(start.getKey()) == TermsEnum.SeekStatus.END ? null : terms.term();
                }
                for (; term != null && StringHelper.startsWith(term, start.getKey()); term = terms.next()) {
                    visitor.visit(start.getValue(), terms);
                }
            }
            return terms;
        });
    }

    /// It reads every name, so it goes segment by segment and decodes only the terms that hold the bytes.
    private Set<String> keysContaining(String part) throws IOException {
        BytesRef start = new BytesRef(prefix);
        String bytes = new String(part.getBytes(UTF_8), ISO_8859_1);
        Set<String> keys = new HashSet<>();
        for (LeafReaderContext leaf : snapshot.reader().leaves()) {
            TermsEnum terms = Terms.getTerms(leaf.reader(), MentionRows.ENTITY).iterator();
            BytesRef term = terms.seekCeil(start) == TermsEnum.SeekStatus.END ? null : terms.term();
            for (; term != null && StringHelper.startsWith(term, start); term = terms.next()) {
                if (new String(term.bytes, term.offset, term.length, ISO_8859_1).contains(bytes)
                        && key(terms).contains(part)) {
                    keys.add(key(terms));
                }
            }
        }
        return keys;
    }

    private void addForm(TermsEnum term, List<Form> forms) throws IOException {
        int chunks = count(MentionRows.ENTITY, term);
        if (chunks > 0) {
            String[] parts = parts(term);
            forms.add(new Form(parts[0], parts[1], parts[2], chunks));
        }
    }

    private int count(String field, TermsEnum term) throws IOException {
        return visible.count(field, term, () -> rows(term));
    }

    private PostingsEnum rows(TermsEnum term) throws IOException {
        postings = term.postings(postings, PostingsEnum.NONE);
        return postings;
    }

    private String key(TermsEnum term) throws IOException {
        String text = term.term().utf8ToString();
        return text.substring(prefix.length(), text.indexOf(MentionRows.END));
    }

    private String[] parts(TermsEnum term) throws IOException {
        return term.term().utf8ToString().substring(prefix.length()).split(MentionRows.END, -1);
    }

    private static List<String> starts(Collection<String> keys) {
        return keys.stream().map(MentionRows::start).toList();
    }
}
