package dev.sluice.query.documents;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Params;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.store.Catalog;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Page;
import dev.sluice.store.Status;
import dev.sluice.store.StoredDocument;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The forms in which LightRAG's own server lists documents and reports progress.
public final class LightRagRoutes {
    private static final int MAX_LISTED = 1_000;

    /// What LightRAG's web page offers in its file picker. Sluice itself tells a file's kind by its content.
    private static final List<String> EXTENSIONS = Stream.of(
                    "7z bz2 c conf cpp css csv doc docx eml epub go gz h htm html ini java jpeg jpg js json log mbox md msg odp ods odt pdf png",
                    "ppt pptx properties pst py rar rb rs rst rtf sh sql tar tex tgz tif tiff ts tsv txt xls xlsx xml xz yaml yml zip zst")
            .flatMap(line -> Stream.of(line.split(" ")))
            .map(name -> "." + name)
            .toList();

    private record Listing(
            @Nullable String statusFilter,
            @Nullable List<@Nullable String> statusFilters,
            @Nullable Integer page,
            @Nullable Integer pageSize,
            @Nullable String sortField,
            @Nullable String sortDirection) {}

    private record Pagination(
            int page, int pageSize, long totalCount, long totalPages, boolean hasNext, boolean hasPrev) {}

    private final Catalog catalog;
    private final Tracks tracks;

    public LightRagRoutes(Catalog catalog, Tracks tracks) {
        this.catalog = catalog;
        this.tracks = tracks;
    }

    public List<Route> routes() {
        Route.Access read = Route.Access.READ;
        return List.of(
                Route.post("/documents/paginated", read, this::paginated),
                Route.get(
                        "/documents/status_counts",
                        read,
                        exchange -> exchange.respond(Map.of("status_counts", counts(exchange.view())))),
                Route.get("/documents/track_status/{track_id}", read, this::trackStatus),
                Route.get("/documents/scan/status/{track_id}", read, this::scanStatus),
                Route.get("/documents/pipeline_status", read, this::pipelineStatus),
                Route.get(
                        "/documents/supported_file_types",
                        read,
                        exchange -> exchange.respond(
                                Map.of("supported_extensions", EXTENSIONS, "engines", Map.of("tika", EXTENSIONS)))));
    }

    private void paginated(Exchange exchange) throws IOException {
        Listing listing = exchange.json(Listing.class);
        int page = requireNonNullElse(listing.page(), 1);
        int size = requireNonNullElse(listing.pageSize(), 50);
        if (page < 1 || page > 10_000_000 || size < 1 || size > 200) {
            throw Refusals.invalid("`page` counts from 1, and `page_size` must be from 1 to 200.");
        }
        Set<Status> statuses = Stream.concat(
                        Stream.ofNullable(listing.statusFilter()),
                        Stream.ofNullable(listing.statusFilters()).flatMap(List::stream))
                .filter(Objects::nonNull)
                .map(LightRagRoutes::status)
                .collect(Collectors.toSet());
        Page<StoredDocument> found = catalog.documents(
                exchange.view(),
                new DocumentQuery(
                        statuses,
                        null,
                        Params.choice(
                                "sort_field",
                                requireNonNullElse(listing.sortField(), "updated_at"),
                                DocumentQuery.Order.class),
                        Params.choice(
                                        "sort_direction",
                                        requireNonNullElse(listing.sortDirection(), "desc"),
                                        DocumentRoutes.Direction.class)
                                == DocumentRoutes.Direction.DESC,
                        (page - 1) * size,
                        size));
        long pages = Math.ceilDiv(found.total(), size);
        exchange.respond(Map.of(
                "documents", DocumentJson.of(found, catalog, exchange.view()),
                "pagination", new Pagination(page, size, found.total(), pages, page < pages, page > 1),
                "status_counts", counts(exchange.view())));
    }

    /// An unknown track is an empty one.
    private void trackStatus(Exchange exchange) {
        String id = exchange.pathParam("track_id");
        List<DocumentJson> documents = DocumentJson.of(
                catalog.documents(
                        exchange.view(),
                        new DocumentQuery(Set.of(), id, DocumentQuery.Order.FILE_PATH, false, 0, MAX_LISTED)),
                catalog,
                exchange.view());
        Optional<Track> track = tracks.find(exchange.caller(), id);
        Map<String, Integer> summary =
                new TreeMap<>(track.map(LightRagRoutes::summary).orElse(Map.of()));
        summary.values().removeIf(count -> count == 0);
        exchange.respond(Map.of(
                "track_id",
                id,
                "documents",
                documents,
                "total_count",
                track.map(Track::total).orElse(documents.size()),
                "status_summary",
                summary));
    }

    private void scanStatus(Exchange exchange) {
        Track track = tracks.require(exchange.caller(), exchange.pathParam("track_id"));
        Status status = Tracks.status(track);
        exchange.respond(Map.of(
                "track_id", track.id(),
                "status", status == Status.FAILED ? "failed" : status == Status.PROCESSED ? "completed" : "running",
                "counts",
                        Map.of(
                                "total",
                                track.total(),
                                "processed",
                                track.processed(),
                                "failed",
                                track.failed(),
                                "skipped",
                                track.skipped()),
                "counters_dropped", 0,
                "samples", Map.of(),
                "created_at", track.startedAt(),
                "updated_at", track.updatedAt(),
                "version", track.updatedAt().toEpochMilli(),
                "message", "/documents/status/" + track.id() + " lists what failed or was skipped"));
    }

    private void pipelineStatus(Exchange exchange) {
        Map<Status, Long> counts = catalog.statusCounts(exchange.view());
        long all = counts.values().stream().mapToLong(Long::longValue).sum();
        long open = counts.getOrDefault(Status.PENDING, 0L) + counts.getOrDefault(Status.PROCESSING, 0L);
        String message = open == 0 ? "Idle" : open + " of " + all + " documents are being processed";
        Map<String, @Nullable Object> body = new TreeMap<>(Map.of(
                "busy",
                open > 0,
                "job_name",
                open > 0 ? "Ingesting" : "-",
                "docs",
                open,
                "batchs",
                all,
                "cur_batch",
                all - open,
                "latest_message",
                message,
                "history_messages",
                List.of(message),
                "update_status",
                Map.of(),
                "recovery_required",
                false));
        List.of("job_start", "recovery_kind", "recovery_message").forEach(key -> body.put(key, null));
        exchange.respond(body);
    }

    private Map<String, Long> counts(View view) {
        Map<String, Long> counts = new LinkedHashMap<>();
        new TreeMap<>(catalog.statusCounts(view)).forEach((status, count) -> counts.put(status.text(), count));
        counts.put("all", counts.values().stream().mapToLong(Long::longValue).sum());
        return counts;
    }

    /// LightRAG has three more names for stages of `processing`.
    private static Status status(String name) {
        return Set.of("parsing", "analyzing", "preprocessed").contains(name)
                ? Status.PROCESSING
                : Params.choice("status_filter", name, Status.class);
    }

    private static Map<String, Integer> summary(Track track) {
        return Map.of(
                "DocStatus.PROCESSED", track.processed(),
                "DocStatus.FAILED", track.failed(),
                "DocStatus.PROCESSING", track.total() - track.processed() - track.failed());
    }
}
