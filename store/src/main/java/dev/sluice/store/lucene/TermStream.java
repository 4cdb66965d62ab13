package dev.sluice.store.lucene;

import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.UnicodeUtil;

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

    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final BytesRefBuilder bytes = new BytesRefBuilder();
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
    private final int prefixLength;
    private final Iterator<List<String>> words;
    private List<String> word = List.of();
    private int next;

    private TermStream(String prefix, List<List<String>> words) {
        bytes.copyChars(prefix);
        this.prefixLength = bytes.length();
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
        String text = word.get(next++);
        bytes.grow(prefixLength + UnicodeUtil.maxUTF8Length(text.length()));
        bytes.setLength(UnicodeUtil.UTF16toUTF8(text, 0, text.length(), bytes.bytes(), prefixLength));
        term.setBytesRef(bytes.get());
        return true;
    }
}
