package dev.sluice.store.opensearch;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Edition;
import dev.sluice.store.Projection;
import dev.sluice.store.layout.Held;
import dev.sluice.store.layout.Tags;
import java.util.List;
import java.util.Map;

/// A version being loaded. Its edition is staged from the start, so any step may end meanwhile.
final class OpenSearchLoad implements Projection.Load {
    private final Steps steps;
    private final Records records;
    private final Edition edition;
    /// Whether there is an older version, whose vectors are worth carrying over.
    private final boolean replaces;

    OpenSearchLoad(Steps steps, Records records, CatalogEntry.Document document) {
        this.steps = steps;
        this.records = records;
        this.edition = new Edition(Rows.newEdition(document), document);
        this.replaces = records.held(document.key()).map(Held::edition).isPresent();
        steps.tenure(document.key()).staged.add(edition.id());
    }

    @Override
    public void add(List<Chunk> chunks) {
        List<String> hashes = chunks.stream()
                .map(chunk -> Tags.textHash(edition.document().scope(), chunk.inContext()))
                .toList();
        Map<String, byte[]> inherited = replaces ? Gaps.knownVectors(steps, hashes) : Map.of();
        for (int i = 0; i < chunks.size(); i++) {
            Chunk chunk = chunks.get(i);
            steps.addPart(
                    edition,
                    Rows.chunkId(new ChunkKey(edition.id(), chunk.ordinal())),
                    Rows.chunk(edition, chunk, inherited.get(hashes.get(i))));
        }
    }

    @Override
    public void publish(CatalogEntry.Document document) {
        records.set(new Held(document, edition.id(), false));
    }

    @Override
    public void abandon() {
        steps.tenure(edition.document().key()).kill(edition.id());
    }
}
