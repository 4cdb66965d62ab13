package dev.sluice.query.mcp;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.Texts;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.gateway.Exchange;
import dev.sluice.store.Catalog;
import dev.sluice.store.Filter;
import dev.sluice.store.Page;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.graph.Graphs;
import dev.sluice.store.graph.Labels;
import dev.sluice.store.graph.Source;
import dev.sluice.store.graph.Subgraph;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// `get_document` and `explore_graph`.
final class ReadingTools {
    private static final int USUAL_LIMIT = 12;
    private static final int RELATIONS_AN_ENTITY = 2;
    private static final int DESCRIPTION_CHARS = 300;
    private static final int SOURCES = 2;
    private static final int SIMILAR_NAMES = 8;

    private record Part(
            int chunk,
            @Nullable Integer page,
            @Nullable String sheet,
            @Nullable String heading,
            String text) {}

    private record Reading(
            String docId,
            String filePath,
            String status,
            @Nullable Problem error,
            @Nullable List<Problem> warnings,
            Map<String, Object> metadata,
            Instant updatedAt,
            long totalChunks,
            List<Part> chunks,
            @Nullable Integer nextChunk) {}

    private record Place(String docId, String filePath) {}

    private record Thing(String name, String type, int mentions, String description, List<Place> sources) {}

    private record Link(String source, String target, String description, List<Place> sources) {}

    /// @param truncated whether more was within reach
    private record Neighbourhood(
            @Nullable String note,
            @Nullable List<String> similarNames,
            List<Thing> entities,
            List<Link> relations,
            boolean truncated) {}

    private final Catalog catalog;
    private final Graphs graphs;

    ReadingTools(Catalog catalog, Graphs graphs) {
        this.catalog = catalog;
        this.graphs = graphs;
    }

    Object document(Exchange exchange, JsonNode arguments) {
        StoredDocument stored = catalog.document(
                        exchange.view(), arguments.path("doc_id").asString(""))
                .orElseThrow(
                        () -> new SluiceException(
                                ErrorCode.DOCUMENT_NOT_FOUND,
                                "This knowledge base has no such document. Use a doc_id that search gave, with the same knowledge_base."));
        CatalogEntry.Document document = stored.document();
        int from = arguments.path("from_chunk").asInt(0);
        int limit = arguments.path("limit").asInt(USUAL_LIMIT);
        Page<Chunk> page = catalog.chunks(exchange.view(), document.id(), from, limit);
        CatalogEntry.Live live = document.live();
        return new Reading(
                document.id(),
                document.shown().label().path(),
                stored.status().text(),
                document.error(),
                live == null || live.warnings().isEmpty() ? null : live.warnings(),
                document.shown().label().metadata(),
                document.updatedAt(),
                page.total(),
                page.items().stream()
                        .map(chunk ->
                                new Part(chunk.ordinal(), chunk.page(), chunk.sheet(), chunk.heading(), chunk.text()))
                        .toList(),
                from + limit < page.total() ? from + limit : null);
    }

    Object graph(Exchange exchange, JsonNode arguments) {
        String name = arguments.path("entity").asString("").strip();
        int depth = arguments.path("depth").asInt(1);
        int limit = arguments.path("limit").asInt(USUAL_LIMIT);
        return graphs.read(exchange.view(), Filter.NONE, graph -> {
            if (name.isEmpty()) {
                return shown(Subgraph.bestConnected(graph, limit), null, null);
            }
            if (graph.node(name).isPresent()) {
                return shown(Subgraph.around(graph, name, depth, limit), null, null);
            }
            List<String> similar = Labels.search(graph, name, SIMILAR_NAMES);
            return similar.isEmpty()
                    ? new Neighbourhood(
                            "No entity has a name like this. Use search to find it in the text.",
                            null,
                            List.of(),
                            List.of(),
                            false)
                    : shown(
                            Subgraph.around(graph, similar.getFirst(), depth, limit),
                            "No entity has this very name. This is the closest.",
                            similar);
        });
    }

    private static Neighbourhood shown(Subgraph part, @Nullable String note, @Nullable List<String> similar) {
        int room = RELATIONS_AN_ENTITY * part.entities().size();
        return new Neighbourhood(
                note,
                similar,
                part.entities().stream()
                        .map(entity -> new Thing(
                                entity.name(),
                                entity.type(),
                                entity.mentions(),
                                Texts.abridged(entity.description(), DESCRIPTION_CHARS),
                                places(entity.sources())))
                        .toList(),
                part.relations().stream()
                        .limit(room)
                        .map(relation -> new Link(
                                relation.source(),
                                relation.target(),
                                Texts.abridged(relation.description(), DESCRIPTION_CHARS),
                                places(relation.sources())))
                        .toList(),
                part.truncated() || part.relations().size() > room);
    }

    private static List<Place> places(List<Source> sources) {
        return sources.stream()
                .map(source -> new Place(Ids.documentOf(source.chunkId()), source.path()))
                .distinct()
                .limit(SOURCES)
                .toList();
    }
}
