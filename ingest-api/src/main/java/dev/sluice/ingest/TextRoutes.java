package dev.sluice.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Label;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.JsonInput;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import dev.sluice.store.Catalog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Uploads of text, as JSON.
final class TextRoutes {
    private record One(
            @Nullable String text,
            @Nullable String fileSource,
            @Nullable String externalId,
            @Nullable Map<String, @Nullable Object> metadata,
            @Nullable List<@Nullable String> allowedGroups,
            boolean replace,
            boolean reparse) {}

    private record Many(
            @Nullable List<@Nullable String> texts,
            @Nullable List<@Nullable String> fileSources,
            @Nullable List<@Nullable String> externalIds,
            @Nullable Map<String, @Nullable Object> metadata,
            @Nullable List<@Nullable Map<String, @Nullable Object>> metadatas,
            @Nullable List<@Nullable String> allowedGroups,
            boolean replace,
            boolean reparse) {}

    private record Accepted(
            String status, String message, @Nullable String docId, List<String> docIds, String trackId) {}

    private final Intakes intakes;
    private final Catalog catalog;

    TextRoutes(Intakes intakes, Catalog catalog) {
        this.catalog = catalog;
        this.intakes = intakes;
    }

    List<Route> routes() {
        return List.of(
                Route.post(
                        "/documents/text",
                        Route.Access.UPLOAD,
                        exchange -> exchange.respond(one(exchange, exchange.json(One.class)))),
                Route.post(
                        "/documents/texts",
                        Route.Access.BATCH,
                        exchange -> exchange.respond(accept(exchange, exchange.json(Many.class)))));
    }

    /// Takes one text and waits a while for it to be searchable, since an agent's next step is often to look for it.
    Object addAndAwait(Exchange exchange, JsonNode fields) throws IOException {
        Accepted accepted = one(exchange, JsonInput.read(Json.MAPPER.writeValueAsBytes(fields), One.class, "The text"));
        Optional<CatalogEntry.Track> track = new Patience()
                .await(() -> catalog.track(exchange.scope(), accepted.trackId())
                        .filter(known -> known.searchable() > 0 || known.finished()));
        if (track.isPresent() && track.get().errors() > 0) {
            Problem problem = catalog.notices(exchange.scope(), accepted.trackId(), 0)
                    .orElseThrow()
                    .notices()
                    .getFirst()
                    .problem();
            throw new SluiceException(problem.code(), problem.detail());
        }
        return Map.of(
                "status",
                track.filter(known -> known.searchable() > 0).isPresent() ? "searchable" : "accepted",
                "doc_id",
                accepted.docIds().getFirst(),
                "track_id",
                accepted.trackId());
    }

    private Accepted one(Exchange exchange, One one) throws IOException {
        if (one.text() == null || one.text().isBlank()) {
            throw Refusals.invalid("`text` is missing or blank. Send the document's text in it.");
        }
        return accept(
                exchange,
                new Many(
                        Collections.singletonList(one.text()),
                        Collections.singletonList(one.fileSource()),
                        Collections.singletonList(one.externalId()),
                        one.metadata(),
                        null,
                        one.allowedGroups(),
                        one.replace(),
                        one.reparse()));
    }

    private Accepted accept(Exchange exchange, Many many) throws IOException {
        if (exchange.params().text("allowed_groups").isPresent()) {
            throw Refusals.invalid("Send `allowed_groups` in the JSON body, as a list.");
        }
        List<@Nullable String> texts = many.texts();
        if (texts == null || texts.isEmpty()) {
            throw Refusals.invalid("`texts` is missing or empty. Send a list of texts in it.");
        }
        try (Intake intake = intakes.open(exchange)) {
            intake.checkCount(texts.size());
            List<@Nullable String> sources =
                    many.fileSources() == null || many.fileSources().isEmpty() ? null : many.fileSources();
            Labels.checkSize("file_sources", sources, texts.size());
            List<String> bodies = new ArrayList<>();
            List<String> names = new ArrayList<>();
            for (String text : texts) {
                if (text == null || text.isBlank()) {
                    throw Refusals.invalid("`texts[" + bodies.size() + "]` is blank. None was accepted: leave it out.");
                }
                String name = sources == null ? null : sources.get(bodies.size());
                names.add(
                        name == null || name.isBlank()
                                ? "text-" + Ids.hash(text).substring(0, 12) + ".txt"
                                : name);
                bodies.add(text);
            }
            List<Label> labels =
                    new Labels(many.externalIds(), many.metadata(), many.metadatas(), many.allowedGroups()).of(names);
            for (String body : bodies) {
                intake.add(new ByteArrayInputStream(body.getBytes(UTF_8)));
            }
            List<String> ids = intake.accept(
                    labels,
                    new Intake.Options(
                            true,
                            many.replace() || exchange.params().flag("replace"),
                            many.reparse() || exchange.params().flag("reparse")));
            String message = (ids.size() == 1 ? "1 text" : ids.size() + " texts") + " accepted for processing";
            return new Accepted("accepted", message, ids.size() == 1 ? ids.getFirst() : null, ids, intake.trackId());
        }
    }
}
