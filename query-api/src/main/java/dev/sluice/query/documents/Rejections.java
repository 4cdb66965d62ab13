package dev.sluice.query.documents;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.store.Catalog;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Stage;
import dev.sluice.store.StoredDocument;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// Finds the uploads that were turned away, and have not got in since. Thread-safe.
final class Rejections {
    private static final int MOST_REJECTED = 10;

    /// An error that left no document, such as an archive that broke a budget.
    record Rejected(String filePath, ErrorCode errorCode, String detail, String trackId, Instant at) {}

    /// @param stages those of a knowledge base at rest, which change when an archive gets in; none while it is busy
    private record Look(View view, Rejected archive, Map<Stage, Long> stages) {}

    /// Whether an archive has got in takes a search of all paths, which is too slow to repeat for every poll.
    private final Cache<Look, Boolean> gotIn = Caffeine.newBuilder()
            .maximumSize(Caches.MAX_KEYS)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();

    private final Catalog catalog;

    Rejections(Catalog catalog) {
        this.catalog = catalog;
    }

    /// A retry is rejected again under another track, so each file is given once.
    ///
    /// @param atRest see [Look]
    List<Rejected> latest(Caller caller, Map<Stage, Long> atRest) {
        Set<String> paths = new HashSet<>();
        return catalog.tracksWithRejections(caller.scope(), MOST_REJECTED).stream()
                .filter(track -> track.isVisibleTo(caller.author()))
                .flatMap(this::rejected)
                .filter(one -> paths.add(one.filePath()))
                .limit(MOST_REJECTED)
                .filter(one -> !gotIn.get(
                        new Look(caller.view(), one, atRest), look -> gotInLater(look.view(), look.archive())))
                .toList();
    }

    private boolean gotInLater(View view, Rejected archive) {
        String folder = archive.filePath() + "/";
        if (folder.length() > DocumentQuery.MAX_PATH_PART) {
            return false;
        }
        DocumentQuery newest =
                new DocumentQuery(Set.of(), null, folder, null, DocumentQuery.Order.UPDATED_AT, true, 0, 1);
        return catalog.documents(view, newest).items().stream()
                .map(StoredDocument::document)
                .anyMatch(entry -> entry.shown().label().path().startsWith(folder)
                        && !entry.stale()
                        && entry.updatedAt().isAfter(archive.at()));
    }

    /// A notice does not say whether its file became a document. Where some did, only its code can tell.
    private Stream<Rejected> rejected(Track track) {
        return Tracks.notices(catalog, track)
                .filter(notice -> notice.kind() == Notice.Kind.ERROR)
                .filter(notice ->
                        track.failed() == 0 || isRefusal(notice.problem().code()))
                .limit(Math.min(MOST_REJECTED, track.errors() - track.failed()))
                .map(notice -> new Rejected(
                        notice.path(),
                        notice.problem().code(),
                        notice.problem().detail(),
                        track.id(),
                        track.updatedAt()));
    }

    private static boolean isRefusal(ErrorCode code) {
        return code.isArchiveBudget() || code == ErrorCode.QUOTA_EXCEEDED || code == ErrorCode.UNREADABLE;
    }
}
