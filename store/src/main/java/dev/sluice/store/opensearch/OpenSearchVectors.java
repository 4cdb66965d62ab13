package dev.sluice.store.opensearch;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Edition;
import dev.sluice.store.Vectors;
import dev.sluice.store.layout.Held;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Finds and fills the gaps in the vectors of the writer's partitions.
final class OpenSearchVectors implements Vectors {
    private final Index index;
    private final IndexSetup setup;
    private final Manifests.Source manifests;
    private final OpenSearchWriter writer;
    /// The generation of the index that is known to take vectors.
    private @Nullable Index mapped;

    private volatile @Nullable String embedder;

    OpenSearchVectors(Index index, IndexSetup setup, Manifests.Source manifests, OpenSearchWriter writer) {
        this.index = index;
        this.setup = setup;
        this.manifests = manifests;
        this.writer = writer;
    }

    @Override
    public List<Edition> unembedded(Order order, int limit) {
        Steps steps = writer.session().steps();
        Where own = Where.kind(Rows.UNEMBEDDED).and(Where.anyOf(Rows.PARTITION, steps.share.partitions()));
        Map<String, String> sort =
                Map.of(order == Order.SMALLEST ? Rows.SIZE : Rows.VERSION, order == Order.NEWEST ? "desc" : "asc");
        List<Edition> listed = Rows.allHeld(steps.index.searchRecords(
                        Map.of("query", own.query(), "sort", sort, "size", limit, "track_total_hits", false)))
                .map(held -> new Edition(requireNonNull(held.edition()), held.document()))
                .toList();
        writer.prefetch(listed.stream().map(edition -> edition.document().key()).toList());
        List<Edition> editions = listed.stream()
                .filter(edition ->
                        live(edition).filter(held -> !held.embedded()).isPresent())
                .toList();
        writer.session().gaps().expect(order, editions);
        return editions;
    }

    @Override
    public List<Gap> gaps(Edition edition, int from, int to) {
        return writer.session().gaps().find(edition, from, to);
    }

    @Override
    public void fill(Edition edition, List<Gap> filled) {
        Steps steps = writer.session().steps();
        for (Gap gap : isLive(edition) ? filled : List.<Gap>of()) {
            if (!steps.index.equals(mapped)) {
                IndexSetup.addVectors(steps.index, gap.known().orElseThrow().length);
                mapped = steps.index;
            }
            steps.addPart(edition, Rows.vectorId(new ChunkKey(edition.id(), gap.ordinal())), Rows.vector(edition, gap));
        }
    }

    @Override
    public boolean isLive(Edition edition) {
        return live(edition).isPresent();
    }

    @Override
    public Optional<CatalogEntry.Document> markEmbedded(Edition edition) {
        Optional<CatalogEntry.Document> document = live(edition).map(Held::document);
        document.ifPresent(current -> writer.session().records().set(new Held(current, edition.id(), true)));
        return document;
    }

    @Override
    public long vectorCount() {
        Where vectors = new Where(
                List.of(Map.of("exists", Map.of("field", Rows.TEXT_HASH))),
                manifests.read().hidden());
        return Index.total(index.search(vectors.count()));
    }

    @Override
    public int dimensions() {
        return setup.describe().map(IndexSetup.Generation::dimensions).orElse(0);
    }

    @Override
    public void expect(String id) {
        embedder = id;
    }

    /// Refuses to compare this node's vectors with another model's.
    void requireSameModel(Manifests current) {
        String own = embedder;
        if (own != null
                && current.checkpoint()
                        .filter(last -> !last.embedder().equals(own))
                        .isPresent()) {
            throw new SluiceException(
                    ErrorCode.UNAVAILABLE,
                    "The store has moved to another embedding model. This node must be restarted with that model.");
        }
    }

    private Optional<Held> live(Edition edition) {
        return writer.session().records().live(edition);
    }
}
