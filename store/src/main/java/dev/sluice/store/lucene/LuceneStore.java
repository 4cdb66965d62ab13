package dev.sluice.store.lucene;

import dev.sluice.core.StartupException;
import dev.sluice.store.GraphIndex;
import dev.sluice.store.Projection;
import dev.sluice.store.Search;
import dev.sluice.store.Store;
import dev.sluice.store.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.store.LockObtainFailedException;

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
    public Search search() {
        return search;
    }

    @Override
    public GraphIndex graph() {
        return graph;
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
