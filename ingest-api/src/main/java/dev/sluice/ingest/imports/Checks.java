package dev.sluice.ingest.imports;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Json;
import dev.sluice.core.Names;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.export.ExportReader;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Mentions;
import dev.sluice.gateway.Params;
import dev.sluice.ingest.graph.EditFields;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Holds the lines of an export to what Sluice itself could have written. Anything else could stop the ledger or an
/// indexer, for every tenant.
final class Checks {
    private static final int MAX_PATH = 2_500;
    private static final int MAX_EXTERNAL_ID = 1_024;
    private static final int MAX_DETAIL = 2_500;
    private static final int MAX_WARNINGS = 64;
    private static final int MAX_CHUNK_CHARS = 32_000;
    private static final int MAX_MENTIONS = 2_000;
    private static final int MAX_LABEL_BYTES = 500 << 10;
    private static final long MAX_SIZE = 1L << 40;
    private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{0,64}");

    private final ExportReader file;

    Checks(ExportReader file) {
        this.file = file;
    }

    void check(ExportLine.Archive archive) {
        time(archive.createdAt());
        version(archive.version());
    }

    void check(ExportLine.Document document) {
        time(document.createdAt());
        time(document.updatedAt());
        version(document.latest());
        ExportLine.Place place = document.place();
        if (place != null) {
            text(place.archivePath(), MAX_PATH);
            text(place.path(), MAX_PATH);
            hash(place.archiveSha256());
            file.require(
                    place.occurrence() >= 0
                            && document.latest().label().path().equals(place.archivePath() + "/" + place.path()),
                    "has a place in an archive that is not its path");
        }
        ExportLine.Text text = document.text();
        if (text != null) {
            version(text.version());
            text(text.mediaType(), Names.MAX_CHARS);
            file.require(text.chunks() >= 0 && text.length() >= 0, "has a negative count");
            list(text.warnings(), MAX_WARNINGS).forEach(this::problem);
        }
        if (document.error() != null) {
            problem(document.error());
        }
        file.require(text != null || document.error() != null, "has neither a text nor an error");
    }

    void check(Chunk chunk, int ordinal) {
        file.require(present(chunk).ordinal() == ordinal, "is not the next chunk of its document");
        text(chunk.text(), MAX_CHUNK_CHARS);
        text(chunk.title(), MAX_CHUNK_CHARS);
        text(requireNonNullElse(chunk.heading(), ""), MAX_CHUNK_CHARS);
        text(requireNonNullElse(chunk.sheet(), ""), MAX_CHUNK_CHARS);
        for (Mentions.Entity entity : list(present(chunk.mentions()).entities(), MAX_MENTIONS)) {
            mention(chunk, entity.description(), entity.name(), entity.type());
        }
        for (Mentions.Relation relation : list(chunk.mentions().relations(), MAX_MENTIONS)) {
            mention(chunk, relation.description(), relation.source(), relation.target(), relation.keywords());
        }
    }

    void check(GraphEdit edit) {
        switch (present(edit)) {
            case GraphEdit.SetEntity set -> {
                names(set.name());
                properties(set.properties());
            }
            case GraphEdit.SetRelation set -> {
                names(set.source(), set.target());
                file.require(!Names.key(set.source()).equals(Names.key(set.target())), "relates an entity to itself");
                properties(set.properties());
            }
            case GraphEdit.Merge merge -> {
                names(merge.target());
                list(merge.names(), EditFields.MOST_NAMES).forEach(this::names);
            }
            case GraphEdit.DeleteEntity delete -> names(delete.name());
            case GraphEdit.DeleteRelation delete -> names(delete.source(), delete.target());
        }
    }

    private void version(ExportLine.Version version) {
        Label label = present(present(version).label());
        text(label.path(), MAX_PATH);
        text(requireNonNullElse(label.externalId(), ""), MAX_EXTERNAL_ID);
        hash(version.sha256());
        file.require(version.size() >= 0 && version.size() <= MAX_SIZE, "has a size that no file has");
        file.require(
                present(label.metadata()).values().stream()
                        .allMatch(value ->
                                value instanceof String || value instanceof Number || value instanceof Boolean),
                "has metadata that is not flat");
        file.require(Json.MAPPER.writeValueAsBytes(label).length <= MAX_LABEL_BYTES, "has too much metadata");
        List<@Nullable String> groups = new ArrayList<>(present(label.groups()));
        passes(() -> Params.names("", groups).size() == groups.size(), "has groups that are not names");
    }

    private void mention(Chunk chunk, Mentions.Description description, String... words) {
        Stream.of(words).forEach(word -> text(word, MAX_CHUNK_CHARS));
        file.require(
                present(description).words() != null
                        || (0 <= description.from()
                                && description.from() <= description.to()
                                && description.to() <= chunk.text().length()),
                "quotes from beyond its text");
    }

    private void properties(Map<String, Object> properties) {
        Map<String, @Nullable Object> given = new HashMap<>(present(properties));
        passes(() -> EditFields.properties("", given).size() == given.size(), "has properties that no edit may set");
    }

    private void names(String... names) {
        for (String name : names) {
            text(name, Names.MAX_CHARS);
            file.require(!Names.key(name).isEmpty(), "has a name with no letter or digit");
        }
    }

    private void problem(Problem problem) {
        present(problem.code());
        text(problem.detail(), MAX_DETAIL);
    }

    private void hash(String hash) {
        file.require(HASH.matcher(present(hash)).matches(), "has a hash that is none");
    }

    private void time(Instant time) {
        file.require(!present(time).isBefore(Instant.EPOCH) && time.isBefore(END_OF_TIME), "has an impossible date");
    }

    private void text(String text, int most) {
        file.require(present(text).length() <= most, "has a text that is too long");
    }

    private <T> List<T> list(List<T> list, int most) {
        file.require(present(list).size() <= most, "has a list that is too long");
        list.forEach(this::present);
        return list;
    }

    /// JSON can leave out whatever the types promise.
    private <T> T present(@Nullable T value) {
        if (value == null) {
            throw file.damaged("lacks a value");
        }
        return value;
    }

    /// Runs a check that is written for a request, and whose refusal would speak of one.
    private void passes(BooleanSupplier check, String fault) {
        try {
            file.require(check.getAsBoolean(), fault);
        } catch (SluiceException refusal) {
            throw file.damaged(fault);
        }
    }
}
