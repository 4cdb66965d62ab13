package dev.sluice.store.opensearch;

import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.store.GraphIndex;
import dev.sluice.store.Projection;
import dev.sluice.store.Search;
import dev.sluice.store.Store;
import dev.sluice.store.Vectors;
import java.time.Duration;

/// The store of a cluster. It only joins its sides together, and writes nothing until its projection is resumed.
public final class OpenSearchStore extends OpenSearchCatalog implements Store {
    private static final Duration START_TIME = Duration.ofSeconds(30);

    private final Connection connection;
    private final OpenSearchWriter writer;
    private final OpenSearchVectors vectors;
    private final OpenSearchSearch search;
    private final OpenSearchGraph graph;

    private OpenSearchStore(Index index, IndexSetup setup, Manifests.Source manifests) {
        super(index, manifests);
        this.connection = index.connection();
        this.writer = new OpenSearchWriter(setup, manifests);
        this.vectors = new OpenSearchVectors(index, setup, manifests, writer);
        this.search = new OpenSearchSearch(index, manifests, vectors);
        this.graph = new OpenSearchGraph(index, manifests, search);
    }

    /// Opens the index, or makes it. Waits a while for a cluster that is starting.
    public static OpenSearchStore open(Settings settings) {
        return open(settings, START_TIME);
    }

    static OpenSearchStore open(Settings settings, Duration patience) {
        Index index = new Index(new Connection(settings), IndexSetup.name(settings.get(Keys.TOPIC_PREFIX)));
        IndexSetup setup = new IndexSetup(index, settings.get(Keys.STORE_SHARDS));
        Manifests.Source manifests = new Manifests.Source(index);
        try {
            FirstContact.await(settings.get(Keys.OPENSEARCH_URL), patience, index.connection(), () -> {
                setup.ensure();
                manifests.read();
            });
        } catch (RuntimeException e) {
            index.connection().close();
            throw e;
        }
        return new OpenSearchStore(index, setup, manifests);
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
    public boolean isShared() {
        return true;
    }

    @Override
    public Projection projection() {
        return writer;
    }

    @Override
    public Vectors vectors() {
        return vectors;
    }

    @Override
    public void close() {
        connection.close();
    }
}
