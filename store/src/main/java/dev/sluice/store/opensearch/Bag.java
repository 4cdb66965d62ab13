package dev.sluice.store.opensearch;

import dev.sluice.core.Scope;
import dev.sluice.store.layout.Tags;
import dev.sluice.store.text.Analysis;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.util.SmallFloat;

/// How often a chunk has each of its terms. OpenSearch tells only the sum of a query's scores, and ranking needs each
/// keyword's, so a chunk carries its counts: a byte for its length, then four for each term and one for its count.
final class Bag {
    private static final int ENTRY = Integer.BYTES + 1;

    /// @param tokens for OpenSearch to split at spaces
    @SuppressWarnings("ArrayRecordComponent") // It is only passed on, never compared.
    record Analysed(String tokens, byte[] bag) {}

    private final ByteBuffer bytes;

    Bag(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes);
    }

    /// OpenSearch gets a hash of each term, so it has nothing left to analyse.
    static long term(String prefix, String text) {
        return Tags.hash64(prefix + text);
    }

    static String token(long term) {
        return Long.toUnsignedString(term, Character.MAX_RADIX);
    }

    /// A term that every chunk of a knowledge base has once, and so counts them.
    static long everyChunk(String prefix) {
        return term(prefix, "");
    }

    static Analysed analyse(Scope scope, String text) {
        String prefix = Tags.termPrefix(scope);
        List<List<String>> words = Analysis.terms(text);
        StringBuilder tokens = new StringBuilder(token(everyChunk(prefix)));
        Map<Integer, Integer> counts = new TreeMap<>();
        for (List<String> word : words) {
            for (String form : word) {
                long term = term(prefix, form);
                tokens.append(' ').append(token(term));
                counts.merge((int) term, 1, Integer::sum);
            }
        }
        ByteBuffer bag = ByteBuffer.allocate(1 + ENTRY * counts.size()).put(SmallFloat.intToByte4(words.size()));
        counts.forEach((term, count) -> bag.putInt(term).put((byte) Math.min(count, Byte.MAX_VALUE)));
        return new Analysed(tokens.toString(), bag.array());
    }

    /// The chunk's length, as Lucene encodes it.
    long norm() {
        return bytes.get(0);
    }

    int count(long term) {
        int low = 0;
        int high = bytes.capacity() / ENTRY - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Integer.compare(bytes.getInt(1 + ENTRY * middle), (int) term);
            if (order == 0) {
                return bytes.get(ENTRY * (middle + 1));
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return 0;
    }
}
