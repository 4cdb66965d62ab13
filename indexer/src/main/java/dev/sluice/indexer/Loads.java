package dev.sluice.indexer;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Content;
import dev.sluice.store.Projection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/// The documents whose chunks the store lacks. They queue by size, and the queues take turns of one slice each, so a
/// document waits only for others that are about as large. The first few of each upload have a queue of their own.
final class Loads {
    private static final Logger LOG = LoggerFactory.getLogger(Loads.class);
    private static final int SLICE = 128;
    private static final int FEW = 4;

    /// The queue of documents under one slice.
    private static final int SMALL = 0;

    private static final class Wanted {
        final String track;
        final int queue;
        CatalogEntry.Document document;
        int partition;
        long offset;
        boolean sorted;

        @Nullable
        Begun begun;

        /// @param few whether few others of its upload wait
        Wanted(CatalogEntry.Document document, boolean few) {
            this.document = document;
            this.track = document.latest().trackId();
            // One for each fourfold growth beyond a slice.
            int size =
                    (Integer.SIZE + 1 - Integer.numberOfLeadingZeros(content().chunkCount() / SLICE)) / 2;
            this.queue = size == SMALL && few ? SMALL - 1 : size;
        }

        Content content() {
            return requireNonNull(document.live()).content();
        }
    }

    private record Begun(Iterator<Chunk> chunks, Projection.Load load) {}

    private final Projection store;
    private final BlobReader blobs;
    private final Reports reports;
    private final Map<String, Wanted> byKey = new HashMap<>();
    private final Map<String, Integer> byTrack = new HashMap<>();
    private final NavigableMap<Integer, LinkedHashSet<Wanted>> queues = new TreeMap<>();
    private final Set<Wanted> unshown = new HashSet<>();

    Loads(Projection store, BlobReader blobs, Reports reports) {
        this.store = store;
        this.blobs = blobs;
        this.reports = reports;
    }

    int size() {
        return byKey.size();
    }

    /// Takes the place of any earlier wish for the same document.
    void want(CatalogEntry.Document document, int partition, long offset) {
        Wanted wanted = byKey.get(document.key());
        if (wanted == null || !Projection.sameChunks(wanted.document.live(), document.live())) {
            cancel(document.key());
            wanted = new Wanted(document, byTrack.merge(document.latest().trackId(), 1, Integer::sum) <= FEW);
            byKey.put(document.key(), wanted);
            queues.computeIfAbsent(wanted.queue, _ -> new LinkedHashSet<>()).add(wanted);
        }
        wanted.document = document;
        wanted.partition = partition;
        wanted.offset = offset;
        unshown.add(wanted);
    }

    void cancel(String key) {
        Wanted wanted = byKey.get(key);
        if (wanted != null) {
            abandon(wanted);
            remove(wanted);
        }
    }

    /// Loads for a while. Returns whether a document was published.
    boolean work(Deadline deadline) {
        boolean published = false;
        while (!queues.isEmpty() && !deadline.passed()) {
            sortSmallOnes();
            for (LinkedHashSet<Wanted> queue : List.copyOf(queues.values())) {
                int chunks = 0;
                while (!queue.isEmpty() && chunks < SLICE && (chunks == 0 || !deadline.passed())) {
                    Wanted first = queue.getFirst();
                    chunks += Math.max(1, first.content().chunkCount());
                    published |= loadSlice(first);
                }
            }
        }
        return published;
    }

    /// Writes the record of each waiting document over the chunks that it has so far. So a listing has it, and no track
    /// shows before a failure that it counts.
    void showWaiting() {
        for (Wanted wanted : unshown) {
            CatalogEntry.Document document = wanted.document;
            store.put(new CatalogEntry.Document(
                    document.scope(),
                    document.id(),
                    document.uploadId(),
                    document.createdAt(),
                    document.updatedAt(),
                    document.latest(),
                    document.state() == CatalogEntry.State.PARSED ? CatalogEntry.State.PARSING : document.state(),
                    document.error(),
                    store.written(document.key())
                            .map(held -> held.document().live())
                            .orElse(null),
                    document.stale()));
        }
        unshown.clear();
    }

    /// Lowers each partition's position to its first record that still waits.
    void holdBack(Map<Integer, Long> positions) {
        byKey.values().forEach(wanted -> positions.merge(wanted.partition, wanted.offset, Math::min));
    }

    /// One fetch brings hundreds of small documents that lie together, and a rebuild names them in no such order. Those
    /// that come after a sorting wait for the next, so none waits for ever.
    private void sortSmallOnes() {
        LinkedHashSet<Wanted> queue = queues.get(SMALL);
        if (queue != null && !queue.getFirst().sorted) {
            List<Wanted> inOrder = queue.stream()
                    .sorted(Comparator.comparing(wanted -> wanted.content().chunks(), BlobRef.BY_PLACE))
                    .toList();
            inOrder.forEach(wanted -> {
                wanted.sorted = true;
                queue.addLast(wanted);
            });
        }
    }

    private boolean loadSlice(Wanted wanted) {
        List<Chunk> slice = new ArrayList<>();
        Begun begun = wanted.begun;
        boolean more;
        try {
            if (begun == null) {
                begun = new Begun(
                        ChunkStreams.read(blobs.open(wanted.content().chunks())), store.load(wanted.document));
                wanted.begun = begun;
            }
            while (slice.size() < SLICE && begun.chunks().hasNext()) {
                slice.add(begun.chunks().next());
            }
            more = begun.chunks().hasNext();
        } catch (JacksonException | SluiceException e) {
            unreadable(wanted, e);
            return false;
        }
        begun.load().add(slice);
        if (!more) {
            begun.load().publish(wanted.document);
            reports.add(wanted.document, false);
            remove(wanted);
        }
        return !more;
    }

    private void unreadable(Wanted wanted, RuntimeException failure) {
        abandon(wanted);
        Throwable cause =
                failure instanceof JacksonException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof SluiceException) {
            LOG.warn("Kafka did not give the chunks of {}. They will be asked for again.", wanted.document.key());
            return;
        }
        // Chunks are released only when a later record supersedes them, and that record is on its way.
        if (!(cause instanceof BlobReader.GoneException)) {
            LOG.error(
                    "The chunks of {} are damaged on the knowledge topic ({}). Upload it again with reparse=true.",
                    wanted.document.key(),
                    cause.getClass().getSimpleName());
        }
        remove(wanted);
    }

    private static void abandon(Wanted wanted) {
        if (wanted.begun != null) {
            wanted.begun.load().abandon();
            wanted.begun = null;
        }
    }

    private void remove(Wanted wanted) {
        byKey.remove(wanted.document.key());
        unshown.remove(wanted);
        byTrack.computeIfPresent(wanted.track, (_, count) -> count == 1 ? null : count - 1);
        queues.computeIfPresent(wanted.queue, (_, queue) -> {
            queue.remove(wanted);
            return queue.isEmpty() ? null : queue;
        });
    }
}
