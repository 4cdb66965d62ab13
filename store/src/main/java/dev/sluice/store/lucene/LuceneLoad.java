package dev.sluice.store.lucene;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.store.Edition;
import dev.sluice.store.Projection;
import dev.sluice.store.layout.Held;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/// A version being loaded. The last slice of chunks is held back, so that a small document is written in one step and
/// only a large one needs a staging mark.
final class LuceneLoad implements Projection.Load {
    private final Index index;
    private final Edition edition;
    private final boolean replaces;
    private final Consumer<Held> published;
    private final List<IndexableField> shared;
    private List<List<IndexableField>> slice = new ArrayList<>();
    private boolean staged;

    /// @param replaces whether there is an older version, whose vectors are worth carrying over
    LuceneLoad(Index index, Edition edition, boolean replaces, Consumer<Held> published) {
        this.index = index;
        this.edition = edition;
        this.replaces = replaces;
        this.published = published;
        this.shared = Rows.shared(edition);
    }

    static void drop(Index index, String edition) {
        index.write(writer -> writer.deleteDocuments(new Term(Rows.EDITION, edition), Rows.stagingId(edition)));
    }

    @Override
    public void add(List<Chunk> chunks) {
        if (!slice.isEmpty()) {
            if (!staged) {
                index.write(writer -> writer.addDocument(Rows.stagingMark(edition)));
                staged = true;
            }
            index.write(writer -> writer.addDocuments(slice));
            slice = new ArrayList<>();
        }
        Scope scope = edition.document().scope();
        List<Optional<byte[]>> inherited = replaces
                ? index.read(snapshot -> snapshot.vectors(chunks.stream()
                        .map(chunk -> Rows.textHash(scope, chunk.inContext()))
                        .toList()))
                : Collections.nCopies(chunks.size(), Optional.empty());
        for (int i = 0; i < chunks.size(); i++) {
            Chunk chunk = chunks.get(i);
            slice.add(Rows.chunk(shared, edition, chunk, inherited.get(i).orElse(null)));
        }
    }

    @Override
    public void publish(CatalogEntry.Document document) {
        Held held = new Held(document, edition.id(), false);
        slice.add(Rows.record(held));
        Term owner = new Term(Rows.OWNER, document.key());
        if (staged) {
            Query others = new BooleanQuery.Builder()
                    .add(new TermQuery(owner), BooleanClause.Occur.FILTER)
                    .add(new TermQuery(new Term(Rows.EDITION, edition.id())), BooleanClause.Occur.MUST_NOT)
                    .build();
            index.write(writer -> writer.updateDocuments(others, slice));
        } else {
            index.write(writer -> writer.updateDocuments(owner, slice));
        }
        published.accept(held);
    }

    @Override
    public void abandon() {
        if (staged) {
            drop(index, edition.id());
        }
    }
}
