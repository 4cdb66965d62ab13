package dev.sluice.query.documents;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.records.Chunk;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.store.Catalog;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Page;
import dev.sluice.store.Status;
import dev.sluice.store.StoredDocument;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Lists documents, and shows what the parser read.
public final class DocumentRoutes {
    private static final int MAX_PAGE_SIZE = 100;
    private static final int MAX_BY_STATUS = 1_000;

    enum Direction {
        ASC,
        DESC
    }

    private record Paging(int page, int size) {
        static Paging of(Exchange exchange) {
            return new Paging(
                    exchange.params().number("page", 1, 1, 10_000_000),
                    exchange.params().number("page_size", 20, 1, MAX_PAGE_SIZE));
        }

        int offset() {
            return (page - 1) * size;
        }

        Map<String, Object> wrap(String name, List<?> items, long total) {
            Map<String, Object> body = new LinkedHashMap<>();
            body.put(name, items);
            body.put("total", total);
            body.put("page", page);
            body.put("page_size", size);
            body.put("total_pages", Math.ceilDiv(total, size));
            return body;
        }
    }

    private record ChunkJson(
            String id,
            String docId,
            int index,
            String content,
            String title,
            @Nullable String heading,
            @Nullable Integer page,
            @Nullable String sheet) {}

    private final Catalog catalog;

    public DocumentRoutes(Catalog catalog) {
        this.catalog = catalog;
    }

    public List<Route> routes() {
        return List.of(
                Route.get("/documents", Route.Access.READ, this::list),
                Route.get(
                        "/documents/{doc_id}",
                        Route.Access.READ,
                        exchange -> exchange.respond(DocumentJson.of(find(exchange), catalog, exchange.view()))),
                Route.get("/documents/{doc_id}/chunks", Route.Access.READ, this::chunks));
    }

    private void list(Exchange exchange) {
        Paging paging = Paging.of(exchange);
        // LightRAG's clients send no parameters, and read up to a thousand documents from `statuses`.
        boolean paged = exchange.params().text("page").isPresent()
                || exchange.params().text("page_size").isPresent();
        Page<StoredDocument> found = catalog.documents(
                exchange.view(),
                new DocumentQuery(
                        exchange.params()
                                .choice("status", Status.class)
                                .map(Set::of)
                                .orElse(Set.of()),
                        exchange.params().text("track_id").orElse(null),
                        exchange.params()
                                .text("search")
                                .map(DocumentRoutes::pathPart)
                                .orElse(null),
                        exchange.params().choice("error_code", ErrorCode.class).orElse(null),
                        exchange.params()
                                .choice("sort_field", DocumentQuery.Order.class)
                                .orElse(DocumentQuery.Order.CREATED_AT),
                        exchange.params().choice("sort_order", Direction.class).orElse(Direction.DESC)
                                == Direction.DESC,
                        paging.offset(),
                        paged ? paging.size() : MAX_BY_STATUS));
        List<DocumentJson> documents = DocumentJson.of(found, catalog, exchange.view());
        Map<String, Object> body =
                paging.wrap("documents", documents.stream().limit(paging.size()).toList(), found.total());
        body.put("statuses", documents.stream().collect(Collectors.groupingBy(DocumentJson::status)));
        exchange.respond(body);
    }

    private static String pathPart(String text) {
        if (text.length() > DocumentQuery.MAX_PATH_PART) {
            throw Refusals.invalid("`search` may have " + DocumentQuery.MAX_PATH_PART + " characters.");
        }
        return text;
    }

    private void chunks(Exchange exchange) {
        Paging paging = Paging.of(exchange);
        String id = find(exchange).document().id();
        Page<Chunk> page = catalog.chunks(exchange.view(), id, paging.offset(), paging.size());
        List<ChunkJson> chunks = page.items().stream()
                .map(chunk -> new ChunkJson(
                        Ids.chunk(id, chunk.ordinal()),
                        id,
                        chunk.ordinal(),
                        chunk.text(),
                        chunk.title(),
                        chunk.heading(),
                        chunk.page(),
                        chunk.sheet()))
                .toList();
        exchange.respond(paging.wrap("chunks", chunks, page.total()));
    }

    private StoredDocument find(Exchange exchange) {
        return catalog.document(exchange.view(), exchange.pathParam("doc_id")).orElseThrow(Refusals::noDocument);
    }
}
