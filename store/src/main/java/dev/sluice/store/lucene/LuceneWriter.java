package dev.sluice.store.lucene;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Edition;
import dev.sluice.store.Progress;
import dev.sluice.store.Projection;
import dev.sluice.store.Share;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.Vectors;
import dev.sluice.store.layout.ByteVectors;
import dev.sluice.store.layout.Held;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;

/// Writes. Each change that reads must see whole is one call on Lucene's writer, which no refresh or commit divides.
final class LuceneWriter implements Projection, Vectors {
    private static final int MOST_RECENT = 3_000;

    private final Index index;
    /// The documents' records last used: all that the snapshot does not show yet, and those of others that are likely
    /// to be written again, as a document is several times on its way.
    private final SequencedMap<String, Optional<Held>> recent = new LinkedHashMap<>(16, 0.75f, true);

    private Progress next = Progress.NONE;
    private volatile Progress shown = Progress.NONE;

    LuceneWriter(Index index) {
        this.index = index;
        dropStaged();
    }

    @Override
    public Optional<StoredDocument> written(String key) {
        return held(key).map(Held::stored);
    }

    @Override
    public void put(CatalogEntry entry) {
        switch (entry) {
            case CatalogEntry.Removed removed -> forget(removed.key());
            case CatalogEntry.Document document -> putDocument(document);
            default -> index.write(writer -> writer.updateDocument(Rows.recordId(entry.key()), Rows.record(entry)));
        }
    }

    @Override
    public void forget(String key) {
        index.write(writer -> writer.deleteDocuments(new Term(Rows.OWNER, key)));
        recent.put(key, Optional.empty());
    }

    @Override
    public Load load(CatalogEntry.Document document) {
        boolean replaces = held(document.key()).map(Held::edition).isPresent();
        return new LuceneLoad(
                index,
                new Edition(Ids.random(10), document),
                replaces,
                held -> recent.put(document.key(), Optional.of(held)));
    }

    @Override
    public void refresh() {
        index.refresh();
        while (recent.size() > MOST_RECENT) {
            recent.pollFirstEntry();
        }
        shown = next;
    }

    @Override
    public void advance(Progress progress) {
        next = progress;
    }

    @Override
    public Progress shown() {
        return shown;
    }

    @Override
    public void commit(Checkpoint checkpoint) {
        index.commit(checkpoint);
    }

    @Override
    public Optional<Checkpoint> checkpoint() {
        return index.checkpoint();
    }

    @Override
    public void resume(Share share) {
        next = Progress.NONE;
        shown = Progress.NONE;
        recent.clear();
        index.rollback();
        dropStaged();
    }

    @Override
    public void clear() {
        recent.clear();
        index.write(IndexWriter::deleteAll);
        refresh();
    }

    @Override
    public void expunge() {
        index.write(IndexWriter::forceMergeDeletes);
    }

    @Override
    public List<Edition> unembedded(Order order, int limit) {
        Sort sort = new Sort(new SortField(
                order == Order.SMALLEST ? Rows.SIZE : Rows.VERSION, SortField.Type.LONG, order == Order.NEWEST));
        return index
                .read(snapshot -> snapshot.rows(
                        List.of(snapshot.searcher.search(new TermQuery(Rows.UNEMBEDDED), limit, sort).scoreDocs)))
                .stream()
                .map(Rows::held)
                .filter(held -> recent.getOrDefault(held.document().key(), Optional.of(held))
                        .filter(now -> !now.embedded())
                        .isPresent())
                .map(held -> new Edition(requireNonNull(held.edition()), held.document()))
                .toList();
    }

    @Override
    public List<Gap> gaps(Edition edition, int from, int to) {
        Scope scope = edition.document().scope();
        List<ChunkKey> keys = IntStream.range(from, to)
                .mapToObj(ordinal -> new ChunkKey(edition.id(), ordinal))
                .toList();
        return index.read(snapshot -> {
            int[] vectors = snapshot.find(keys.stream().map(Rows::vectorId).toList());
            List<Term> missing = IntStream.range(0, keys.size())
                    .filter(i -> vectors[i] < 0)
                    .mapToObj(i -> Rows.chunkId(keys.get(i)))
                    .toList();
            List<Gap> gaps = new ArrayList<>();
            for (Document row :
                    snapshot.fetch(missing).stream().flatMap(Optional::stream).toList()) {
                Chunk chunk = Rows.chunkOf(row);
                Optional<byte[]> known = row.getField(Rows.INHERITED) != null
                        ? Optional.of(Rows.bytes(row, Rows.INHERITED))
                        : snapshot.vectors(List.of(Rows.textHash(scope, chunk.inContext())))
                                .getFirst();
                gaps.add(new Gap(chunk.ordinal(), chunk.inContext(), known.map(ByteVectors::toFloats)));
            }
            return gaps;
        });
    }

    @Override
    public boolean isLive(Edition edition) {
        return live(edition).isPresent();
    }

    @Override
    public void fill(Edition edition, List<Gap> gaps) {
        if (!isLive(edition)) {
            return;
        }
        List<IndexableField> shared = Rows.shared(edition);
        for (Gap gap : gaps) {
            ChunkKey key = new ChunkKey(edition.id(), gap.ordinal());
            byte[] vector = ByteVectors.of(gap.known().orElseThrow());
            index.write(writer ->
                    writer.addDocument(Rows.vector(shared, edition.document().scope(), key, gap.text(), vector)));
        }
    }

    @Override
    public Optional<CatalogEntry.Document> markEmbedded(Edition edition) {
        Optional<CatalogEntry.Document> document = live(edition).map(Held::document);
        document.ifPresent(current -> replace(Rows.recordId(current.key()), new Held(current, edition.id(), true)));
        return document;
    }

    @Override
    public long vectorCount() {
        return index.read(snapshot -> snapshot.searcher.count(new FieldExistsQuery(Rows.VECTOR)));
    }

    @Override
    public int dimensions() {
        FieldInfo field = index.read(snapshot -> FieldInfos.getMergedFieldInfos(snapshot.reader()))
                .fieldInfo(Rows.VECTOR);
        return field == null ? 0 : field.getVectorDimension();
    }

    private void putDocument(CatalogEntry.Document document) {
        Optional<Held> before = held(document.key());
        Held held = Held.after(before, document);
        // A record that has no chunks is replaced alone, which leaves a load in progress its rows.
        boolean losesChunks =
                held.edition() == null && before.map(Held::edition).isPresent();
        replace(losesChunks ? new Term(Rows.OWNER, document.key()) : Rows.recordId(document.key()), held);
    }

    private void replace(Term rows, Held held) {
        index.write(writer -> writer.updateDocument(rows, Rows.record(held)));
        recent.put(held.document().key(), Optional.of(held));
    }

    private Optional<Held> live(Edition edition) {
        return held(edition.document().key()).filter(held -> edition.id().equals(held.edition()));
    }

    private Optional<Held> held(String key) {
        return recent.computeIfAbsent(
                key, _ -> index.read(snapshot -> snapshot.record(key)).map(Rows::held));
    }

    /// A commit may hold part of a load. That load begins again.
    private void dropStaged() {
        for (String edition : index.read(snapshot -> snapshot.staged)) {
            LuceneLoad.drop(index, edition);
        }
        refresh();
    }
}
