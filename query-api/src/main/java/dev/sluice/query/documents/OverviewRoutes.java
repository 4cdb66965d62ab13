package dev.sluice.query.documents;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.store.Catalog;
import dev.sluice.store.Census;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Stage;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.graph.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Shows at a glance how far a knowledge base has come, and what is stuck. It reads counts and a few records, so that
/// it can be asked every second.
public final class OverviewRoutes {
    private static final int EXAMPLES = 3;
    private static final int MOST_REJECTED = 10;

    /// @param backlog documents that are neither processed nor failed
    private record Overview(
            long total,
            long backlog,
            Map<String, Long> stages,
            String extractor,
            List<Failures> failures,
            List<Rejected> rejected,
            List<HoldupJson> waitingFor) {}

    private record Failures(ErrorCode errorCode, long count, List<NoticeJson> examples) {}

    /// An error that left no document, such as an archive that broke a budget.
    private record Rejected(String filePath, ErrorCode errorCode, String detail, String trackId, Instant at) {}

    /// @param stages those of a knowledge base at rest, which change when an archive gets in; none while it is busy
    private record Look(View view, Rejected archive, Map<Stage, Long> stages) {}

    /// Whether an archive has got in takes a search of all paths, which is too slow to repeat for every poll.
    private final Cache<Look, Boolean> gotIn = Caffeine.newBuilder()
            .maximumSize(Caches.MAX_KEYS)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();

    private final Catalog catalog;
    private final Supplier<List<Problem>> holdups;
    private final boolean extracts;

    /// @param holdups why searchable documents cannot be processed now
    public OverviewRoutes(Catalog catalog, Settings settings, Supplier<List<Problem>> holdups) {
        this.catalog = catalog;
        this.holdups = holdups;
        this.extracts = settings.get(Keys.LLM_EXTRACTS);
    }

    public List<Route> routes() {
        return List.of(Route.get(
                "/documents/overview", Route.Access.READ, exchange -> exchange.respond(overview(exchange.caller()))));
    }

    private Overview overview(Caller caller) {
        Census census = catalog.census(caller.view());
        Map<String, Long> stages = new LinkedHashMap<>();
        new TreeMap<>(census.stages()).forEach((stage, count) -> stages.put(stage.text(), count));
        long searchable = count(census, Stage.EMBEDDING, Stage.EXTRACTING);
        long backlog = count(census, Stage.QUEUED, Stage.PARSING) + searchable;
        return new Overview(
                count(census, Stage.values()),
                backlog,
                stages,
                extracts ? "llm" : "rules",
                Labels.mostFirst(census.failures())
                        .map(code -> new Failures(
                                code, census.failures().getOrDefault(code, 0L), examples(caller.view(), code)))
                        .toList(),
                rejected(caller, backlog == 0 ? census.stages() : Map.of()),
                searchable > 0 ? HoldupJson.of(holdups.get()) : List.of());
    }

    private static long count(Census census, Stage... stages) {
        return Stream.of(stages)
                .mapToLong(stage -> census.stages().getOrDefault(stage, 0L))
                .sum();
    }

    private List<NoticeJson> examples(View view, ErrorCode code) {
        return catalog.documents(view, newest(null, code, EXAMPLES)).items().stream()
                .map(StoredDocument::document)
                .map(document -> NoticeJson.of(document.shown().label().path(), requireNonNull(document.error())))
                .toList();
    }

    /// A retry is rejected again under another track, so each file is given once.
    private List<Rejected> rejected(Caller caller, Map<Stage, Long> atRest) {
        Set<String> paths = new HashSet<>();
        return catalog.tracksWithRejections(caller.scope(), MOST_REJECTED).stream()
                .filter(track -> track.isVisibleTo(caller.author()))
                .flatMap(track -> rejected(track))
                .filter(one -> paths.add(one.filePath()))
                .limit(MOST_REJECTED)
                .filter(one -> !gotIn.get(
                        new Look(caller.view(), one, atRest), look -> gotInLater(look.view(), look.archive())))
                .toList();
    }

    private boolean gotInLater(View view, Rejected archive) {
        String folder = archive.filePath() + "/";
        return folder.length() <= DocumentQuery.MAX_PATH_PART
                && catalog.documents(view, newest(folder, null, 1)).items().stream()
                        .map(StoredDocument::document)
                        .anyMatch(entry -> entry.shown().label().path().startsWith(folder)
                                && !entry.stale()
                                && entry.updatedAt().isAfter(archive.at()));
    }

    private static DocumentQuery newest(@Nullable String pathPart, @Nullable ErrorCode failure, int limit) {
        return new DocumentQuery(Set.of(), null, pathPart, failure, DocumentQuery.Order.UPDATED_AT, true, 0, limit);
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
