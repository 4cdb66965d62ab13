package dev.sluice.query.documents;

import dev.sluice.core.Problem;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import dev.sluice.query.ProblemJson;
import dev.sluice.store.Catalog;
import dev.sluice.store.Status;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/// Shows how far an upload has come.
public final class TrackRoutes {
    private record TrackJson(
            String trackId,
            String status,
            double progress,
            String currentStep,
            int documentsTotal,
            int documentsSearchable,
            int documentsProcessed,
            int documentsFailed,
            int documentsSkipped,
            List<NoticeJson> errors,
            List<NoticeJson> skipped,
            List<NoticeJson> warnings,
            List<ProblemJson> waitingFor,
            Instant startedAt,
            Instant updatedAt) {}

    private final Catalog catalog;
    private final Tracks tracks;
    private final Supplier<List<Problem>> holdups;
    private final boolean extracts;

    /// @param holdups why searchable documents cannot be processed now
    public TrackRoutes(Catalog catalog, Tracks tracks, Settings settings, Supplier<List<Problem>> holdups) {
        this.catalog = catalog;
        this.tracks = tracks;
        this.holdups = holdups;
        this.extracts = settings.get(Keys.LLM_EXTRACTS);
    }

    public List<Route> routes() {
        return List.of(Route.get("/documents/status/{track_id}", Route.Access.READ, this::status));
    }

    private void status(Exchange exchange) {
        exchange.respond(json(
                tracks.require(exchange.caller(), exchange.pathParam("track_id")),
                !exchange.params().flag("brief")));
    }

    private TrackJson json(Track track, boolean withLists) {
        List<Notice> notices = withLists ? Tracks.notices(catalog, track).toList() : List.of();
        return new TrackJson(
                track.id(),
                Tracks.status(track).text(),
                progress(track),
                step(track),
                track.total(),
                track.searchable(),
                track.processed(),
                track.failed(),
                track.skipped(),
                only(notices, Notice.Kind.ERROR),
                only(notices, Notice.Kind.SKIPPED),
                only(notices, Notice.Kind.WARNING),
                track.searchable() > track.processed() ? ProblemJson.of(holdups.get()) : List.of(),
                track.startedAt(),
                track.updatedAt());
    }

    private static double progress(Track track) {
        int steps = 2 * (track.total() + track.unpacking());
        return track.finished()
                ? 1
                : Math.floor(1000.0 * (track.searchable() + track.processed() + 2 * track.failed()) / steps) / 1000;
    }

    private String step(Track track) {
        if (track.finished()) {
            return "done";
        }
        if (track.unpacking() > 0) {
            return Tracks.status(track) == Status.PENDING ? "queued" : "unpacking";
        }
        return track.searchable() + track.failed() < track.total() ? "parsing" : extracts ? "extracting" : "embedding";
    }

    private static List<NoticeJson> only(List<Notice> notices, Notice.Kind kind) {
        return notices.stream()
                .filter(notice -> notice.kind() == kind)
                .map(notice -> NoticeJson.of(notice.path(), notice.problem()))
                .toList();
    }
}
