package dev.sluice.store.lucene;

import dev.sluice.core.Scope;
import dev.sluice.core.StartupException;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Candidates;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Filter;
import dev.sluice.store.MentionIndex;
import dev.sluice.store.Page;
import dev.sluice.store.Passage;
import dev.sluice.store.Projection;
import dev.sluice.store.Store;
import dev.sluice.store.Vectors;
import dev.sluice.store.text.Keyword;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.store.LockObtainFailedException;
import org.jspecify.annotations.Nullable;

/// The embedded store. It only joins its sides together.
public final class LuceneStore extends LuceneCatalog implements Store {
    private final Index index;
    private final LuceneSearch search;
    private final LuceneGraph graph;
    private final LuceneWriter writer;

    private LuceneStore(Index index) {
        super(index);
        this.index = index;
        this.search = new LuceneSearch(index);
        this.graph = new LuceneGraph(index);
        this.writer = new LuceneWriter(index);
    }

    /// Opens the store in this folder, or makes one.
    public static LuceneStore open(Path folder) {
        try {
            return new LuceneStore(new Index(folder));
        } catch (LockObtainFailedException e) {
            throw new StartupException("Another Sluice is using the store in " + folder + ". Stop it first.", e);
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot open the store in " + folder + ": " + e.getMessage()
                            + ". If it is damaged, remove that folder, and it is rebuilt from the topics.",
                    e);
        }
    }

    @Override
    public Candidates candidates(
            View view, Filter filter, List<Keyword> keywords, float @Nullable [] vector, int limit) {
        return search.candidates(view, filter, keywords, vector, limit);
    }

    @Override
    public List<Candidates.Candidate> measure(
            View view, List<Keyword> keywords, float @Nullable [] vector, List<ChunkKey> keys) {
        return search.measure(view, keywords, vector, keys);
    }

    @Override
    public List<Passage> passages(View view, List<ChunkKey> keys) {
        return search.passages(view, keys);
    }

    @Override
    public <T> T mentions(View view, Filter filter, Function<MentionIndex, T> reading) {
        return graph.mentions(view, filter, reading);
    }

    @Override
    public Page<CatalogEntry.Edit> edits(Scope scope, long after) {
        return graph.edits(scope, after);
    }

    @Override
    public Footprint footprint(View view, String documentId) {
        return graph.footprint(view, documentId);
    }

    @Override
    public Projection projection() {
        return writer;
    }

    @Override
    public Vectors vectors() {
        return writer;
    }

    @Override
    public void close() {
        index.close();
    }
}
