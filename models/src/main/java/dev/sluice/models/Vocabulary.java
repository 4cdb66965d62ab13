package dev.sluice.models;

import dev.sluice.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.IntConsumer;
import tools.jackson.databind.JsonNode;

/// The word pieces that a model knows, as a trie whose edges lie in one open-addressed table. Immutable.
final class Vocabulary {
    static final int UNKNOWN = 100;
    static final int START = 101;
    static final int END = 102;

    private static final int SLOT_BITS = 17;
    private static final int SLOTS = 1 << SLOT_BITS;
    /// The roots for pieces that begin a word and that go on with one. Every other node is its edge's slot.
    private static final int FIRST = SLOTS;

    private static final int LATER = SLOTS + 1;

    static final Vocabulary BUILT_IN = read("/all-minilm-l6-v2-q-tokenizer.json");

    /// A parent node and a character, or 0 in a free slot.
    private final long[] edges = new long[SLOTS];
    /// The piece that ends at each node, or 0.
    private final int[] pieces = new int[SLOTS];

    private Vocabulary(JsonNode ids) {
        ids.forEachEntry((piece, id) -> {
            boolean later = piece.startsWith("##");
            int node = later ? LATER : FIRST;
            for (int at = later ? 2 : 0; at < piece.length(); at++) {
                long edge = edge(node, piece.charAt(at));
                node = slot(edge);
                edges[node] = edge;
            }
            pieces[node] = id.intValue();
        });
    }

    private static Vocabulary read(String resource) {
        try (InputStream json = Vocabulary.class.getResourceAsStream(resource)) {
            return new Vocabulary(Json.MAPPER.readTree(json).at("/model/vocab"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Gives out the ids of the longest pieces that make up the word, and returns how many there were.
    int split(char[] word, int length, IntConsumer out) {
        int count = 0;
        for (int from = 0; from < length; count++) {
            int piece = UNKNOWN;
            int end = from + (Character.isHighSurrogate(word[from]) ? 2 : 1);
            int node = from == 0 ? FIRST : LATER;
            for (int at = from; at < length; at++) {
                node = slot(edge(node, word[at]));
                if (edges[node] == 0) {
                    break;
                }
                if (pieces[node] != 0) {
                    piece = pieces[node];
                    end = at + 1;
                }
            }
            out.accept(piece);
            from = end;
        }
        return count;
    }

    private static long edge(int node, char next) {
        return ((node + 1L) << Character.SIZE) | next;
    }

    /// Where the edge is, or would be put.
    private int slot(long edge) {
        int slot = (int) ((edge * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
        while (edges[slot] != edge && edges[slot] != 0) {
            slot = (slot + 1) % SLOTS;
        }
        return slot;
    }
}
