package dev.sluice.store.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Label;
import dev.sluice.store.ChunkGraph;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Edition;
import dev.sluice.store.Pair;
import dev.sluice.store.Vectors;
import dev.sluice.store.layout.ByteVectors;
import dev.sluice.store.layout.Held;
import dev.sluice.store.layout.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// The layout of the index, whose types are in `index.json`. A row is an OpenSearch document of one of these kinds:
///
/// - a record: one catalog entry, or the tombstone that keeps a late write from bringing it back;
/// - a chunk, with its terms and mentions;
/// - a chunk's vector, apart from the chunk so that it can come later without the text being indexed again;
/// - a partition's [Manifest].
final class Rows {
    /// The kind of row, with its knowledge base if it has one.
    static final String KIND = "kind";

    static final String JSON = "json";
    static final String GROUP = "group";
    static final String DOCUMENT = "document";
    static final String UPLOAD = "upload";
    static final String PATH = "path";

    // Records.
    static final String PARTITION = "partition";
    static final String EXTERNAL_ID = "external_id";
    static final String STAGE = "stage";
    static final String FAILURE = "failure";
    static final String FOLDED_PATH = "folded";
    static final String TRACK = "track";
    static final String VERSION = "version";
    static final String SIZE = "size";
    static final String CREATED = "created";
    static final String UPDATED = "updated";
    static final String LIVE_EDITION = "live";
    static final String EMBEDDED = "embedded";

    // Chunks and vectors.
    static final String STAMP = "stamp";
    static final String EDITION = "edition";
    static final String ORDINAL = "ordinal";
    static final String METADATA = "metadata";
    static final String TERMS = "terms";
    static final String BAG = "bag";
    static final String INHERITED = "inherited";
    static final String TEXT_HASH = "hash";
    static final String VECTOR = "vector";
    /// The vector again, in a form that is quick to read back.
    static final String DIRECTION = "direction";

    // Mentions.
    static final String NAME = "name";
    /// Key, name and type.
    static final String FORM = "form";

    static final String PAIR = "pair";
    static final String SUBJECT = "subject";
    static final String PLACE = "place";
    /// Between the parts of a form or a pair.
    static final String SEPARATOR = "\0";

    // Kinds, beside DOCUMENT and VECTOR.
    static final String CHUNK = "chunk";
    static final String ARCHIVE = "archive";
    static final String EDIT = "edit";
    static final String REJECTIONS = "rejections";
    static final String BACKLOG = "backlog";
    static final String UNEMBEDDED = "unembedded";

    static final Map<String, Object> TOMBSTONE = Map.of();

    private static final int EDITION_BYTES = 6;

    private Rows() {}

    static Map<String, Object> record(CatalogEntry entry) {
        Map<String, Object> row = new HashMap<>(Map.of(JSON, text(entry)));
        if (entry instanceof CatalogEntry.Backlog) {
            row.put(KIND, BACKLOG);
        } else if (entry instanceof CatalogEntry.Archive archive) {
            Label label = archive.latest().label();
            row.putAll(Map.of(
                    KIND, kind(ARCHIVE, archive.scope()), GROUP, Tags.groups(label), EXTERNAL_ID, externalId(label)));
        } else if (entry instanceof CatalogEntry.Edit edit) {
            row.putAll(Map.of(KIND, kind(EDIT, edit.scope()), VERSION, edit.version()));
        } else if (entry instanceof CatalogEntry.Track track && track.hasRejections()) {
            row.putAll(Map.of(
                    KIND,
                    kind(REJECTIONS, track.scope()),
                    UPDATED,
                    track.updatedAt().toEpochMilli()));
        }
        return row;
    }

    static Map<String, Object> record(Held held, int partition) {
        CatalogEntry.Document document = held.document();
        Map<String, Object> row = record(document);
        row.putAll(shared(document));
        List<String> kinds = new ArrayList<>(List.of(kind(DOCUMENT, document.scope())));
        row.put(KIND, kinds);
        row.put(PARTITION, partition);
        row.put(EXTERNAL_ID, externalId(document.shown().label()));
        row.put(STAGE, held.stored().stage().name());
        held.stored().failure().ifPresent(code -> row.put(FAILURE, code.name()));
        row.put(FOLDED_PATH, DocumentQuery.fold(Tags.path(document.shown().label())));
        row.put(TRACK, document.latest().trackId());
        row.put(VERSION, document.shown().version());
        row.put(CREATED, document.createdAt().toEpochMilli());
        row.put(UPDATED, document.updatedAt().toEpochMilli());
        if (held.edition() != null) {
            row.put(LIVE_EDITION, held.edition());
            row.put(SIZE, requireNonNull(document.live()).content().chunkCount());
            row.put(EMBEDDED, held.embedded());
            if (!held.embedded()) {
                kinds.add(UNEMBEDDED);
            }
        }
        return row;
    }

    /// @param inherited the vector that the same text had in the version being replaced
    static Map<String, Object> chunk(Edition edition, Chunk chunk, byte @Nullable [] inherited) {
        Map<String, Object> row = part(CHUNK, edition, chunk.ordinal());
        row.put(JSON, text(chunk));
        Bag.Analysed terms = Bag.analyse(edition.document().scope(), chunk.inContext());
        row.put(TERMS, terms.tokens());
        row.put(BAG, terms.bag());
        ChunkGraph graph = ChunkGraph.of(chunk);
        row.put(NAME, graph.entities().keySet());
        row.put(
                FORM,
                graph.entities().entrySet().stream()
                        .map(entity -> String.join(
                                SEPARATOR,
                                entity.getKey(),
                                entity.getValue().name(),
                                entity.getValue().type()))
                        .toList());
        row.put(PAIR, graph.relations().keySet().stream().map(Rows::pair).toList());
        row.put(SUBJECT, ChunkGraph.subjects(chunk));
        row.put(PLACE, Tags.place(edition.document(), chunk));
        if (inherited != null) {
            row.put(INHERITED, inherited);
        }
        return row;
    }

    static Map<String, Object> vector(Edition edition, Vectors.Gap gap) {
        byte[] direction = ByteVectors.of(gap.known().orElseThrow());
        Map<String, Object> row = part(VECTOR, edition, gap.ordinal());
        row.put(TEXT_HASH, Tags.textHash(edition.document().scope(), gap.text()));
        row.put(VECTOR, numbers(direction));
        row.put(DIRECTION, direction);
        return row;
    }

    static int[] numbers(byte[] direction) {
        return IntStream.range(0, direction.length).map(i -> direction[i]).toArray();
    }

    static String kind(String kind, Scope scope) {
        return kind + " " + scope.key();
    }

    static String pair(Pair pair) {
        return pair.one() + SEPARATOR + pair.other();
    }

    static String recordId(String key) {
        return Ids.hash(key);
    }

    /// It begins with the id of its document's record, so that a chunk and that record can be read together.
    static String newEdition(CatalogEntry.Document document) {
        return recordId(document.key()) + Ids.random(EDITION_BYTES);
    }

    static String recordId(ChunkKey key) {
        return key.edition().substring(0, key.edition().length() - 2 * EDITION_BYTES);
    }

    static String chunkId(ChunkKey key) {
        return key.edition() + "c" + key.ordinal();
    }

    static String vectorId(ChunkKey key) {
        return key.edition() + "v" + key.ordinal();
    }

    /// Empty for a tombstone, or a record of another type.
    static <T extends CatalogEntry> Optional<T> entry(@Nullable JsonNode source, Class<T> type) {
        return Optional.ofNullable(source)
                .filter(row -> row.has(JSON))
                .map(row -> read(row, CatalogEntry.class))
                .filter(type::isInstance)
                .map(type::cast);
    }

    static <T extends CatalogEntry> List<T> entries(JsonNode answer, Class<T> type) {
        return Index.hits(answer)
                .flatMap(hit -> entry(hit.path("_source"), type).stream())
                .toList();
    }

    static Stream<Held> allHeld(JsonNode answer) {
        return Index.hits(answer).flatMap(hit -> held(hit.path("_source")).stream());
    }

    static Optional<Held> held(@Nullable JsonNode source) {
        return source == null
                ? Optional.empty()
                : entry(source, CatalogEntry.Document.class)
                        .map(document -> new Held(
                                document,
                                source.path(LIVE_EDITION).stringValueOpt().orElse(null),
                                source.path(EMBEDDED).asBoolean(false)));
    }

    static Chunk chunkOf(JsonNode source) {
        return read(source, Chunk.class);
    }

    /// What a document's record and its parts all have.
    private static Map<String, Object> shared(CatalogEntry.Document document) {
        Label label = document.shown().label();
        return Map.of(
                DOCUMENT,
                document.id(),
                UPLOAD,
                document.uploadId(),
                PATH,
                Tags.path(label),
                GROUP,
                Tags.groups(label));
    }

    private static Map<String, Object> part(String kind, Edition edition, int ordinal) {
        Map<String, Object> row = new HashMap<>(shared(edition.document()));
        row.put(KIND, kind(kind, edition.document().scope()));
        row.put(EDITION, edition.id());
        row.put(ORDINAL, ordinal);
        row.put(
                METADATA,
                edition.live().revision().label().metadata().entrySet().stream()
                        .map(entry -> Tags.metadata(entry.getKey(), entry.getValue()))
                        .toList());
        return row;
    }

    private static String externalId(Label label) {
        return requireNonNullElse(label.externalId(), "");
    }

    private static String text(Object record) {
        return new String(Format.write(record), UTF_8);
    }

    private static <T> T read(JsonNode source, Class<T> type) {
        return Format.read(source.path(JSON).asString().getBytes(UTF_8), type);
    }
}
