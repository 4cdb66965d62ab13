package dev.sluice.store.opensearch;

import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/// All rows that meet some conditions, as they stood when it was opened, a page at a time.
final class Scroll implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scroll.class);
    private static final int PAGE = 500;
    /// How long a visitor may take over one page.
    private static final String KEEP = "1h";

    private final Index index;
    private JsonNode page;

    Scroll(Index index, Where where) {
        this.index = index;
        this.page = index.read(
                "/_search?scroll=" + KEEP + "&" + Index.PRIMARY,
                Map.of("query", where.query(), "sort", "_doc", "size", PAGE));
    }

    void forEachSource(Consumer<JsonNode> visitor) {
        while (Index.hits(page).findAny().isPresent()) {
            Index.hits(page).forEach(hit -> visitor.accept(hit.path("_source")));
            page = Index.whole(send("POST", Map.of("scroll", KEEP, "scroll_id", page.path("_scroll_id"))));
        }
    }

    @Override
    public void close() {
        try {
            send("DELETE", Map.of("scroll_id", page.path("_scroll_id")));
        } catch (SluiceException e) {
            LOG.debug("A scroll was left for OpenSearch to end", e);
        }
    }

    private JsonNode send(String method, Object body) {
        return index.connection()
                .send(method, "/_search/scroll", Json.MAPPER.writeValueAsString(body), Index.READ_TIME);
    }
}
