package dev.sluice.query.documents;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.TrackIds;
import dev.sluice.gateway.access.Caller;
import dev.sluice.store.Catalog;
import dev.sluice.store.Status;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Finds the tracks that a caller may see.
public final class Tracks {
    private final Catalog catalog;
    private final TrackIds trackIds;
    private final Duration keep;
    private final InstantSource clock;

    public Tracks(Catalog catalog, TrackIds trackIds, Settings settings, InstantSource clock) {
        this.catalog = catalog;
        this.trackIds = trackIds;
        this.keep = settings.get(Keys.KEEP_TRACKS);
        this.clock = clock;
    }

    /// A track that was issued, and that the store has not heard of yet, is given with no author.
    Optional<Track> find(Caller caller, String id) {
        Optional<Track> stored = catalog.track(caller.scope(), id);
        if (stored.isPresent()) {
            return stored.filter(track -> track.isVisibleTo(caller.author()));
        }
        return trackIds.issuedAt(caller.scope(), id)
                .filter(time -> time.plus(keep).isAfter(clock.instant()))
                .map(time -> Track.pending(caller.scope(), id, time));
    }

    Track require(Caller caller, String id) {
        return find(caller, id).orElseThrow(Refusals::noTrack);
    }

    static Stream<CatalogEntry.Notice> notices(Catalog catalog, Track track) {
        return IntStream.range(0, track.noticeBatches())
                .mapToObj(batch -> catalog.notices(track.scope(), track.id(), batch))
                .flatMap(Optional::stream)
                .flatMap(batch -> batch.notices().stream());
    }

    static Status status(Track track) {
        if (!track.finished()) {
            return track.author().isEmpty() ? Status.PENDING : Status.PROCESSING;
        }
        return track.cameToNothing() ? Status.FAILED : Status.PROCESSED;
    }
}
