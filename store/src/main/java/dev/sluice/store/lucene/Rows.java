package dev.sluice.store.lucene;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Label;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.Edition;
import dev.sluice.store.layout.Held;
import dev.sluice.store.layout.Tags;
import dev.sluice.store.text.Analysis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnByteVectorField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/// The layout of the index. A row is a Lucene document of one of these kinds:
///
/// - a record: one catalog entry;
/// - a chunk, with its terms and its [MentionRows];
/// - a chunk's vector, apart from the chunk so that it can come later without the text being indexed again;
/// - a staging mark, which hides an edition's chunks while it lasts.
///
/// Every row has the catalog key that it belongs to as its [#OWNER].
final class Rows {
    /// Raise this whenever the rows or their terms change. An older index is then rebuilt from the topics.
    static final int FORMAT = 5;

    static final String OWNER = "owner";
    /// The kind of row, with its knowledge base if it has one.
    static final String KIND = "kind";
    /// Unique to a row.
    static final String ID = "id";

    static final String JSON = "json";
    static final String GROUP = "group";

    // Documents' records.
    static final String STATUS = "status";
    static final String EXTERNAL_ID = "external_id";
    static final String STAGE = "stage";
    static final String FAILURE = "failure";
    static final String FOLDED_PATH = "folded";
    static final String TRACK = "track";
    static final String UPLOAD = "upload";
    static final String VERSION = "version";
    static final String SIZE = "size";
    static final String LIVE_EDITION = "live";
    static final String EMBEDDED = "embedded";

    // Chunks and vectors.
    static final String DOCUMENT = "document";
    static final String EDITION = "edition";
    static final String ORDINAL = "ordinal";
    static final String PATH = "path";
    static final String METADATA = "metadata";
    static final String TERMS = "terms";
    static final String INHERITED = "inherited";
    static final String TEXT_HASH = "hash";
    static final String VECTOR = "vector";

    static final Term STAGING = new Term(KIND, "staging");
    static final Term BACKLOG = new Term(KIND, "backlog");
    static final Term UNEMBEDDED = new Term(KIND, "unembedded");

    private Rows() {}

    static List<IndexableField> record(CatalogEntry entry) {
        List<IndexableField> row = row(new Term(OWNER, entry.key()), recordId(entry.key()));
        row.add(noTerms());
        row.add(new StoredField(JSON, Format.write(entry)));
        if (entry instanceof CatalogEntry.Backlog) {
            row.add(field(BACKLOG));
        } else if (entry instanceof CatalogEntry.Archive archive) {
            row.add(field(archives(archive.scope())));
            row.addAll(listed(archive.latest().label()));
        } else if (entry instanceof CatalogEntry.Edit edit) {
            row.add(field(MentionRows.edits(edit.scope())));
            row.add(new NumericDocValuesField(VERSION, edit.version()));
        } else if (entry instanceof CatalogEntry.Track track && track.hasRejections()) {
            row.add(field(rejections(track.scope())));
            row.add(new NumericDocValuesField(
                    DocumentQuery.Order.UPDATED_AT.name(), track.updatedAt().toEpochMilli()));
        }
        return row;
    }

    static List<IndexableField> record(Held held) {
        CatalogEntry.Document document = held.document();
        CatalogEntry.Revision shown = document.shown();
        List<IndexableField> row = record(document);
        row.addAll(row(
                documents(document.scope()),
                new Term(STATUS, held.stored().status().text()),
                new Term(STAGE, held.stored().stage().text()),
                new Term(FOLDED_PATH, DocumentQuery.fold(Tags.path(shown.label()))),
                new Term(TRACK, document.latest().trackId()),
                new Term(UPLOAD, document.uploadId())));
        held.stored().failure().ifPresent(code -> row.add(field(new Term(FAILURE, code.name()))));
        row.addAll(listed(shown.label()));
        row.add(new NumericDocValuesField(VERSION, shown.version()));
        for (DocumentQuery.Order order : DocumentQuery.Order.values()) {
            row.add(
                    switch (order) {
                        case CREATED_AT ->
                            new NumericDocValuesField(
                                    order.name(), document.createdAt().toEpochMilli());
                        case UPDATED_AT ->
                            new NumericDocValuesField(
                                    order.name(), document.updatedAt().toEpochMilli());
                        case ID -> new SortedDocValuesField(order.name(), new BytesRef(document.id()));
                        case FILE_PATH ->
                            new SortedDocValuesField(order.name(), new BytesRef(Tags.path(shown.label())));
                    });
        }
        if (held.edition() != null) {
            row.add(new StoredField(LIVE_EDITION, held.edition()));
            row.add(new NumericDocValuesField(
                    SIZE, requireNonNull(document.live()).content().chunkCount()));
            row.add(held.embedded() ? new StoredField(EMBEDDED, "") : field(UNEMBEDDED));
        }
        return row;
    }

    /// What all chunks and vectors of an edition have: its names, and what filters ask of it.
    static List<IndexableField> shared(Edition edition) {
        Label label = edition.live().revision().label();
        List<IndexableField> fields = row(
                new Term(OWNER, edition.document().key()),
                new Term(EDITION, edition.id()),
                new Term(PATH, Tags.path(label)));
        fields.add(new SortedDocValuesField(EDITION, new BytesRef(edition.id())));
        fields.addAll(groups(label));
        label.metadata().forEach((key, value) -> fields.add(field(metadata(key, value))));
        return fields;
    }

    /// @param inherited the vector that the same text had in the version being replaced
    static List<IndexableField> chunk(
            List<IndexableField> shared, Edition edition, Chunk chunk, byte @Nullable [] inherited) {
        Scope scope = edition.document().scope();
        ChunkKey key = new ChunkKey(edition.id(), chunk.ordinal());
        List<IndexableField> row = part(shared, key, chunks(scope), chunkId(key));
        row.add(new StoredField(DOCUMENT, edition.document().key()));
        row.add(new StoredField(JSON, Format.write(chunk)));
        String prefix = Tags.termPrefix(scope);
        row.add(TermStream.field(TERMS, prefix, Analysis.terms(chunk.inContext())));
        row.addAll(MentionRows.of(edition.document(), prefix, chunk));
        if (inherited != null) {
            row.add(new StoredField(INHERITED, inherited));
        }
        return row;
    }

    static List<IndexableField> vector(
            List<IndexableField> shared, Scope scope, ChunkKey key, String text, byte[] vector) {
        List<IndexableField> row = part(shared, key, vectors(scope), vectorId(key), textHash(scope, text));
        row.add(noTerms());
        row.add(new KnnByteVectorField(VECTOR, vector, VectorSimilarityFunction.COSINE));
        return row;
    }

    static List<IndexableField> stagingMark(Edition edition) {
        List<IndexableField> row = row(new Term(OWNER, edition.document().key()), stagingId(edition.id()), STAGING);
        row.add(noTerms());
        row.add(new StoredField(LIVE_EDITION, edition.id()));
        return row;
    }

    static <T extends CatalogEntry> T entry(Document row, Class<T> type) {
        return type.cast(Format.read(bytes(row, JSON), CatalogEntry.class));
    }

    static Held held(Document row) {
        return new Held(entry(row, CatalogEntry.Document.class), row.get(LIVE_EDITION), row.get(EMBEDDED) != null);
    }

    static Chunk chunkOf(Document row) {
        return Format.read(bytes(row, JSON), Chunk.class);
    }

    static byte[] bytes(Document row, String field) {
        return BytesRef.deepCopyOf(row.getBinaryValue(field)).bytes;
    }

    static Term documents(Scope scope) {
        return new Term(KIND, "document " + scope.key());
    }

    static Term rejections(Scope scope) {
        return new Term(KIND, "rejections " + scope.key());
    }

    static Term archives(Scope scope) {
        return new Term(KIND, "archive " + scope.key());
    }

    static Term chunks(Scope scope) {
        return new Term(KIND, "chunk " + scope.key());
    }

    static Term vectors(Scope scope) {
        return new Term(KIND, "vector " + scope.key());
    }

    static Term recordId(String key) {
        return new Term(ID, "r" + key);
    }

    static Term chunkId(ChunkKey key) {
        return new Term(ID, "c" + key.edition() + key.ordinal());
    }

    static Term vectorId(ChunkKey key) {
        return new Term(ID, "v" + key.edition() + key.ordinal());
    }

    static Term stagingId(String edition) {
        return new Term(ID, "s" + edition);
    }

    static Term textHash(Scope scope, String text) {
        return new Term(TEXT_HASH, Tags.textHash(scope, text));
    }

    static Term metadata(String key, Object value) {
        return new Term(METADATA, Tags.metadata(key, value));
    }

    /// What the record of a document or an archive is found by.
    private static List<IndexableField> listed(Label label) {
        List<IndexableField> fields = groups(label);
        fields.add(new SortedDocValuesField(EXTERNAL_ID, new BytesRef(requireNonNullElse(label.externalId(), ""))));
        return fields;
    }

    private static List<IndexableField> groups(Label label) {
        return row(
                Tags.groups(label).stream().map(group -> new Term(GROUP, group)).toArray(Term[]::new));
    }

    private static List<IndexableField> part(List<IndexableField> shared, ChunkKey key, Term... terms) {
        List<IndexableField> row = row(terms);
        row.addAll(shared);
        row.add(new NumericDocValuesField(ORDINAL, key.ordinal()));
        return row;
    }

    /// Gives a row a length. If some rows had none, Lucene would search for the length of each row that it scores.
    private static IndexableField noTerms() {
        return TermStream.field(TERMS, "", List.of());
    }

    private static List<IndexableField> row(Term... terms) {
        return Stream.of(terms).map(Rows::field).collect(Collectors.toCollection(ArrayList::new));
    }

    private static IndexableField field(Term term) {
        return new StringField(term.field(), term.bytes(), Field.Store.NO);
    }
}
