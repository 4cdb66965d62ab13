package dev.sluice.store.lucene;

import java.io.IOException;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;

/// Lucene's own format of vectors, without its limit of 1,024 dimensions, which many remote models pass. The files and
/// their name are the same, so the stock format reads them.
final class WideVectors extends KnnVectorsFormat {
    /// Lucene builds no graph for a segment that a search for this many would read whole anyway: up to about
    /// 20,000 vectors. Comparing with all takes about a millisecond, and a graph is built anew at each merge.
    private static final int FLAT_BELOW = 2_000;

    private static final int NEIGHBOURS = 16;
    private static final int BEAM = 64;
    private static final KnnVectorsFormat STOCK = new Lucene99HnswVectorsFormat(NEIGHBOURS, BEAM, FLAT_BELOW);

    private WideVectors() {
        super(STOCK.getName());
    }

    static Codec codec() {
        KnnVectorsFormat format = new WideVectors();
        return new Lucene104Codec() {
            @Override
            public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return format;
            }
        };
    }

    @Override
    public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
        return STOCK.fieldsWriter(state);
    }

    @Override
    public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
        return STOCK.fieldsReader(state);
    }

    @Override
    public int getMaxDimensions(String field) {
        return 1 << 16;
    }
}
