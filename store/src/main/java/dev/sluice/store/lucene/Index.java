package dev.sluice.store.lucene;

import dev.sluice.core.Background;
import dev.sluice.core.Json;
import dev.sluice.core.StartupException;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.layout.Rarity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.search.ReferenceManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NRTCachingDirectory;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/// The index on disk, with its one writer and its newest [Snapshot].
final class Index implements AutoCloseable {
    private static final String FORMAT = "format";
    private static final String CHECKPOINT = "checkpoint";

    @FunctionalInterface
    interface Work<S, T> {
        T on(S subject) throws IOException;
    }

    private final Directory directory;
    private final Snapshots snapshots;
    private volatile IndexWriter writer;

    Index(Path folder) throws IOException {
        // Most of what a refresh writes is merged away within seconds, and need never reach the disk.
        this.directory = new NRTCachingDirectory(FSDirectory.open(folder), 2, 32);
        try {
            this.writer = openWriter(folder);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(directory);
            throw e;
        }
        this.snapshots = new Snapshots();
    }

    <T> T read(Work<Snapshot, T> work) {
        return unchecked(snapshots, _ -> {
            Snapshot snapshot = snapshots.acquire();
            try {
                return work.on(snapshot);
            } finally {
                snapshots.release(snapshot);
            }
        });
    }

    void write(IOConsumer<IndexWriter> work) {
        unchecked(writer, current -> {
            work.accept(current);
            return current;
        });
    }

    void refresh() {
        write(_ -> snapshots.maybeRefreshBlocking());
    }

    void commit(Checkpoint checkpoint) {
        Map<String, String> data =
                Map.of(FORMAT, Integer.toString(Rows.FORMAT), CHECKPOINT, Json.MAPPER.writeValueAsString(checkpoint));
        write(current -> {
            current.setLiveCommitData(data.entrySet());
            current.commit();
        });
    }

    Optional<Checkpoint> checkpoint() {
        Map<String, String> data = unchecked(directory, Index::commitData);
        return Optional.ofNullable(format(data) == Rows.FORMAT ? data.get(CHECKPOINT) : null)
                .map(json -> Json.MAPPER.readValue(json, Checkpoint.class));
    }

    void rollback() {
        write(current -> {
            current.rollback();
            writer = new IndexWriter(directory, config(format(commitData(directory))));
        });
        refresh();
    }

    @Override
    public void close() {
        write(current -> IOUtils.close(snapshots, current, directory));
    }

    private IndexWriter openWriter(Path folder) throws IOException {
        int format = format(commitData(directory));
        if (format > Rows.FORMAT) {
            throw new StartupException("The store in " + folder + " has format version " + format
                    + ", and this Sluice reads " + Rows.FORMAT + ". Run the newer Sluice that wrote it.");
        }
        return new IndexWriter(directory, config(format));
    }

    private static IndexWriterConfig config(int formatOnDisk) {
        return new IndexWriterConfig()
                .setOpenMode(
                        formatOnDisk == Rows.FORMAT
                                ? IndexWriterConfig.OpenMode.APPEND
                                : IndexWriterConfig.OpenMode.CREATE)
                .setCodec(WideVectors.codec())
                .setSimilarity(Rarity.FREQUENCY)
                .setMergePolicy(new TieredMergePolicy().setForceMergeDeletesPctAllowed(0))
                .setMergeScheduler(new ConcurrentMergeScheduler() {
                    @Override
                    protected void doMerge(MergeSource source, MergePolicy.OneMerge merge) throws IOException {
                        Background.BULK.enter();
                        super.doMerge(source, merge);
                    }
                })
                .setMaxFullFlushMergeWaitMillis(0)
                .setRAMBufferSizeMB(32)
                .setCommitOnClose(false);
    }

    private static Map<String, String> commitData(Directory directory) throws IOException {
        return DirectoryReader.indexExists(directory)
                ? SegmentInfos.readLatestCommit(directory).getUserData()
                : Map.of();
    }

    private static int format(Map<String, String> commitData) {
        return Integer.parseInt(commitData.getOrDefault(FORMAT, "0"));
    }

    static <S, T> T unchecked(S subject, Work<S, T> work) {
        try {
            return work.on(subject);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Unlike Lucene's own manager, it follows the index from one writer to the next.
    private final class Snapshots extends ReferenceManager<Snapshot> {
        Snapshots() throws IOException {
            current = new Snapshot(DirectoryReader.open(writer));
        }

        @Override
        protected @Nullable Snapshot refreshIfNeeded(Snapshot old) throws IOException {
            DirectoryReader newer = DirectoryReader.openIfChanged(old.reader(), writer);
            return newer == null ? null : new Snapshot(newer);
        }

        @Override
        protected boolean tryIncRef(Snapshot snapshot) {
            return snapshot.reader().tryIncRef();
        }

        @Override
        protected void decRef(Snapshot snapshot) throws IOException {
            snapshot.reader().decRef();
        }

        @Override
        protected int getRefCount(Snapshot snapshot) {
            return snapshot.reader().getRefCount();
        }
    }
}
