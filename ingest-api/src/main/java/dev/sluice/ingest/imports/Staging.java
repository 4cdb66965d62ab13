package dev.sluice.ingest.imports;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.export.ExportReader;
import dev.sluice.core.kafka.BlobWriter;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.core.records.Label;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// An export on its way in. Its chunks go to `knowledge` as they are read, and the records that point to them wait in
/// a [Spool], with the ids of their new knowledge base. Closing it before [#deliver] releases the chunks.
public final class Staging implements AutoCloseable {
    /// Documents whose chunks the broker may still be acknowledging. They share a partition.
    private static final int IN_FLIGHT = 64;

    private static final long CHECK_DISK_EVERY = 4 << 20;

    private final Scope scope;
    private final Blobs blobs;
    private final LongConsumer checkDisk;
    private final Spool spool;
    private final Deque<CompletableFuture<? extends CatalogEntry>> inFlight = new ArrayDeque<>();
    private String lastArchive = "";
    private long checked;
    private long written;
    private boolean delivered;

    /// @param checkDisk refuses the import if the disk has no room for so many more bytes
    public Staging(Scope scope, Blobs blobs, LongConsumer checkDisk) throws IOException {
        this.scope = scope;
        this.blobs = blobs;
        this.checkDisk = checkDisk;
        this.spool = new Spool();
    }

    public void read(InputStream bytes) throws IOException {
        ExportReader file = new ExportReader(bytes);
        Checks checks = new Checks(file);
        for (ExportLine line = next(file); !(line instanceof ExportLine.End); line = next(file)) {
            switch (line) {
                case ExportLine.Edit(GraphEdit edit) -> {
                    checks.check(edit);
                    add(new CatalogEntry.Edit(scope, 0, edit));
                }
                case ExportLine.Archive archive -> {
                    checks.check(archive);
                    add(archive(id(archive.version()), archive));
                }
                case ExportLine.Document document -> {
                    checks.check(document);
                    read(document, file, checks);
                }
                case ExportLine.Header _, ExportLine.Passage _, ExportLine.End _ ->
                    throw file.damaged("is out of place");
            }
            spoolAllBut(IN_FLIGHT);
        }
        spoolAllBut(0);
    }

    public void forEachDocument(Consumer<CatalogEntry.Document> action) {
        spool.forEach((entry, _) -> {
            if (entry instanceof CatalogEntry.Document document) {
                action.accept(document);
            }
        });
    }

    /// From here a command may point to the chunks even if sending it fails, so they must stay.
    public void deliver(Delivery delivery) {
        delivered = true;
        delivery.send(spool);
    }

    @Override
    public void close() throws IOException {
        try (spool) {
            if (!delivered) {
                inFlight.removeIf(pending ->
                        pending.handle((_, failure) -> failure != null).join());
                spoolAllBut(0);
                forEachDocument(document -> {
                    if (document.live() != null) {
                        blobs.release(scope, document.live().content().chunks());
                    }
                });
            }
        }
    }

    private void read(ExportLine.Document document, ExportReader file, Checks checks) {
        ExportLine.Place place = document.place();
        String uploadId = place == null ? id(document.latest()) : standIn(document, place);
        String id = place == null ? uploadId : Ids.entry(uploadId, place.path(), place.occurrence());
        Function<CatalogEntry.@Nullable Live, CatalogEntry.Document> record = live -> new CatalogEntry.Document(
                scope,
                id,
                uploadId,
                document.createdAt(),
                document.updatedAt(),
                revision(document.latest()),
                document.error() == null ? CatalogEntry.State.PARSED : CatalogEntry.State.FAILED,
                document.error(),
                live,
                document.stale() && live != null);
        ExportLine.Text text = document.text();
        if (text == null) {
            add(record.apply(null));
        } else {
            inFlight.add(copyChunks(text.chunks(), file, checks)
                    .thenApply(blob -> new Content(blob, text.chunks(), text.length(), text.mediaType()))
                    .thenApply(content ->
                            record.apply(new CatalogEntry.Live(revision(text.version()), content, text.warnings()))));
        }
    }

    private CompletableFuture<BlobRef> copyChunks(int count, ExportReader file, Checks checks) {
        BlobWriter blob = blobs.create(scope, BlobRef.Kind.CHUNKS, scope.key() + written++ / IN_FLIGHT);
        try {
            for (int ordinal = 0; ordinal < count; ordinal++) {
                if (!(next(file) instanceof ExportLine.Passage(Chunk chunk))) {
                    throw file.damaged("is not the chunk that its document announced");
                }
                checks.check(chunk, ordinal);
                ChunkStreams.write(chunk, blob);
            }
            return blob.finish();
        } catch (RuntimeException e) {
            blob.abandon();
            throw e;
        }
    }

    /// Gives the id of an entry's archive, and adds a record of it in case the file has none. See [Command.Import].
    private String standIn(ExportLine.Document entry, ExportLine.Place place) {
        Label own = entry.latest().label();
        String id = Ids.upload(scope, own.externalId(), place.archivePath(), place.archiveSha256());
        if (!id.equals(lastArchive)) {
            Label label = new Label(place.archivePath(), own.externalId(), Map.of(), own.groups());
            add(archive(id, new ExportLine.Archive(entry.createdAt(), new ExportLine.Version(label, 0, ""), true)));
        }
        lastArchive = id;
        return id;
    }

    private CatalogEntry.Archive archive(String id, ExportLine.Archive line) {
        return new CatalogEntry.Archive(
                scope, id, line.createdAt(), revision(line.version()), CatalogEntry.State.PARSED, null, line.lacking());
    }

    private String id(ExportLine.Version version) {
        return Ids.upload(scope, version.label().externalId(), version.label().path(), version.sha256());
    }

    /// The ledger gives it its version and its track.
    private static CatalogEntry.Revision revision(ExportLine.Version version) {
        return new CatalogEntry.Revision(0, "", version.label(), version.size(), version.sha256());
    }

    private ExportLine next(ExportReader file) {
        if (file.bytes() - checked > CHECK_DISK_EVERY) {
            checked = file.bytes();
            checkDisk.accept(CHECK_DISK_EVERY);
        }
        return file.next();
    }

    private void add(CatalogEntry entry) {
        inFlight.add(CompletableFuture.completedFuture(entry));
    }

    private void spoolAllBut(int count) throws IOException {
        while (inFlight.size() > count) {
            spool.add(Sends.await(inFlight.remove()));
        }
    }
}
