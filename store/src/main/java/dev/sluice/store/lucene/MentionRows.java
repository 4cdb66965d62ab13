package dev.sluice.store.lucene;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.store.ChunkGraph;
import dev.sluice.store.Pair;
import dev.sluice.store.layout.Tags;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedNumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;

/// The graph's part of the layout. A mention is a term of its chunk's row: the knowledge base's prefix, then parts that
/// each end in [#END]. So the terms that begin with a key are an entity's forms or its links, and their postings are
/// its sources.
final class MentionRows {
    /// Key, name and type.
    static final String ENTITY = "entity";

    /// Two keys, once in each order.
    static final String RELATION = "relation";

    /// A key.
    static final String SUBJECT = "subject";

    /// Orders the chunks that mention one thing.
    static final String PLACE = "place";

    /// A hash of each mention, for counting those of a document: even for an entity, odd for a relation.
    static final String FOOTPRINT = "footprint";

    static final String END = "\0";

    private MentionRows() {}

    static List<IndexableField> of(CatalogEntry.Document document, String prefix, Chunk chunk) {
        ChunkGraph graph = ChunkGraph.of(chunk);
        List<IndexableField> fields = new ArrayList<>();
        List<String> entities = new ArrayList<>();
        List<String> relations = new ArrayList<>();
        graph.entities().forEach((key, entity) -> {
            entities.add(key + END + entity.name() + END + entity.type() + END);
            fields.add(new SortedNumericDocValuesField(FOOTPRINT, Tags.hash48(key) & ~1));
        });
        for (Pair pair : graph.relations().keySet()) {
            relations.add(pair.other() + END + pair.one() + END);
            relations.add(start(pair));
            fields.add(new SortedNumericDocValuesField(FOOTPRINT, Tags.hash48(relations.getLast()) | 1));
        }
        fields.add(TermStream.uncounted(ENTITY, prefix, entities));
        fields.add(TermStream.uncounted(RELATION, prefix, relations));
        fields.add(TermStream.uncounted(
                SUBJECT,
                prefix,
                ChunkGraph.subjects(chunk).stream().map(MentionRows::start).toList()));
        fields.add(new NumericDocValuesField(PLACE, Tags.place(document, chunk)));
        fields.add(new StringField(Rows.UPLOAD, document.uploadId(), Field.Store.NO));
        return fields;
    }

    /// How the terms of an entity begin.
    static String start(String key) {
        return key + END;
    }

    static String start(Pair pair) {
        return pair.one() + END + pair.other() + END;
    }

    static Term edits(Scope scope) {
        return new Term(Rows.KIND, "edit " + scope.key());
    }
}
