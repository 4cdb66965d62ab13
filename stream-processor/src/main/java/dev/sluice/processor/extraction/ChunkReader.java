package dev.sluice.processor.extraction;

import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Extraction;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/// Reads from `knowledge`, on one thread and in the order asked. It keeps its place in each long document, whose
/// stretches therefore cost one pass between them. Thread-safe.
final class ChunkReader implements AutoCloseable {
    private static final int MOST_PLACES = 64;

    /// @param next the ordinal that `rest` gives next
    private record Place(Iterator<Chunk> rest, int next) {}

    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("extraction-reader").daemon().factory());
    private final SequencedMap<String, Place> places = new LinkedHashMap<>();
    private final BlobReader blobs;

    ChunkReader(Kafka kafka) {
        this.blobs = new BlobReader(kafka, "extraction-chunks");
    }

    CompletableFuture<List<Chunk>> read(Extraction.Stretch stretch) {
        return CompletableFuture.supplyAsync(
                () -> {
                    Place place = places.remove(stretch.chunks().id());
                    if (place == null || place.next() > stretch.from()) {
                        place = new Place(ChunkStreams.read(blobs.open(stretch.chunks())), 0);
                    }
                    List<Chunk> chunks = new ArrayList<>();
                    for (int ordinal = place.next(); ordinal < stretch.to(); ordinal++) {
                        Chunk chunk = place.rest().next();
                        if (ordinal >= stretch.from()) {
                            chunks.add(chunk);
                        }
                    }
                    if (place.rest().hasNext()) {
                        places.put(stretch.chunks().id(), new Place(place.rest(), stretch.to()));
                    }
                    if (places.size() > MOST_PLACES) {
                        places.pollFirstEntry();
                    }
                    return chunks;
                },
                thread);
    }

    Future<Long> copy(BlobRef blob, OutputStream to) {
        return thread.submit(() -> blobs.open(blob).transferTo(to));
    }

    void forget(String blobId) {
        thread.execute(() -> places.remove(blobId));
    }

    @Override
    public void close() {
        thread.execute(blobs::close);
        thread.shutdown();
    }
}
