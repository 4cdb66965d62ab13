package dev.sluice.store.lucene;

import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;

/// Hands Lucene terms that are already analysed.
final class TermStream extends TokenStream {
    private static final FieldType COUNTED = new FieldType(TextField.TYPE_NOT_STORED);

    private static final FieldType UNCOUNTED = new FieldType(TextField.TYPE_NOT_STORED);

    static {
        UNCOUNTED.setIndexOptions(IndexOptions.DOCS);
        UNCOUNTED.setOmitNorms(true);
        UNCOUNTED.freeze();

        COUNTED.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        COUNTED.freeze();
    }

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
    private final String prefix;
    private final Iterator<List<String>> words;
    private List<String> word = List.of();
    private int next;

    private TermStream(String prefix, List<List<String>> words) {
        this.prefix = prefix;
        this.words = words.iterator();
    }

    static Field field(String name, String prefix, List<List<String>> words) {
        return new Field(name, new TermStream(prefix, words), COUNTED);
    }

    /// For terms that are looked up and never scored.
    static Field uncounted(String name, String prefix, List<String> terms) {
        return new Field(name, new TermStream(prefix, terms.isEmpty() ? List.of() : List.of(terms)), UNCOUNTED);
    }

    @Override
    public boolean incrementToken() {
        if (next == word.size()) {
            if (!words.hasNext()) {
                return false;
            }
            word = words.next();
            next = 0;
        }
        step.setPositionIncrement(next == 0 ? 1 : 0);
        term.setEmpty().append(prefix).append(word.get(next++));
        return true;
    }
}
