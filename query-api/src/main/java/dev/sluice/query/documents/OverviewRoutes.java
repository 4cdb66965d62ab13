package dev.sluice.query.documents;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.View;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Route;
import dev.sluice.gateway.access.Caller;
import dev.sluice.query.ProblemJson;
import dev.sluice.store.Catalog;
import dev.sluice.store.Census;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Stage;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.graph.Labels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Shows at a glance how far a knowledge base has come, and what is stuck. It reads counts and a few records, so that
/// it can be asked every second.
public final class OverviewRoutes {
    private static final int EXAMPLES = 3;

    /// @param backlog documents that are neither processed nor failed
    private record Overview(
            long total,
            long backlog,
            Map<String, Long> stages,
            String extractor,
            List<Failures> failures,
            List<Rejections.Rejected> rejected,
            List<ProblemJson> waitingFor) {}

    private record Failures(ErrorCode errorCode, long count, List<NoticeJson> examples) {}

    private final Catalog catalog;
    private final Rejections rejections;
    private final Supplier<List<Problem>> holdups;
    private final boolean extracts;

    /// @param holdups why searchable documents cannot be processed now
    public OverviewRoutes(Catalog catalog, Settings settings, Supplier<List<Problem>> holdups) {
        this.catalog = catalog;
        this.rejections = new Rejections(catalog);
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
                rejections.latest(caller, backlog == 0 ? census.stages() : Map.of()),
                searchable > 0 ? ProblemJson.of(holdups.get()) : List.of());
    }

    private static long count(Census census, Stage... stages) {
        return Stream.of(stages)
                .mapToLong(stage -> census.stages().getOrDefault(stage, 0L))
                .sum();
    }

    private List<NoticeJson> examples(View view, ErrorCode code) {
        DocumentQuery newest =
                new DocumentQuery(Set.of(), null, null, code, DocumentQuery.Order.UPDATED_AT, true, 0, EXAMPLES);
        return catalog.documents(view, newest).items().stream()
                .map(StoredDocument::document)
                .map(document -> NoticeJson.of(document.shown().label().path(), requireNonNull(document.error())))
                .toList();
    }
}
