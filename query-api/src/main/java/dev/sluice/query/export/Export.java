package dev.sluice.query.export;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.export.ExportWriter;
import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Content;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Turns the records of one moment into lines. Their chunks come from `knowledge`, where a version that is replaced or
/// deleted meanwhile stays until the next compaction.
final class Export {
    /// This many documents are put in the order of their chunks on the topic, so that neighbours share a fetch.
    private static final int WINDOW = 2_000;

    private static final Problem UNREAD = new Problem(
            ErrorCode.PROCESSING_FAILED, "It had not been read yet when the export was made. Upload it again.");
    private static final Problem UNEXTRACTED = new Problem(
            ErrorCode.GRAPH_BY_RULES,
            "The LLM had not read it yet when the export was made. Upload it again with reparse=true.");

    private final ExportWriter file;
    private final BlobReader blobs;
    private final Places places = new Places();
    private final List<CatalogEntry.Document> window = new ArrayList<>();
    private long unfinished;

    Export(ExportWriter file, BlobReader blobs) {
        this.file = file;
        this.blobs = blobs;
    }

    /// An archive that was rejected, or is still being unpacked, is known only by the entries that it has.
    void add(CatalogEntry.Archive archive) {
        places.add(archive);
        switch (archive.state()) {
            case PARSED ->
                file.write(new ExportLine.Archive(
                        archive.createdAt(), ExportLine.Version.of(archive.latest()), archive.lacking()));
            case QUEUED, PARSING -> unfinished++;
            case FAILED -> {}
        }
    }

    void add(CatalogEntry.Document document) {
        if (document.live() == null) {
            write(document);
        } else {
            window.add(document);
        }
        if (window.size() == WINDOW) {
            flush();
        }
    }

    void end() {
        flush();
        file.end(unfinished);
    }

    private void flush() {
        window.sort(Comparator.comparing(
                document -> requireNonNull(document.live()).content().chunks(), BlobRef.BY_PLACE));
        window.forEach(this::write);
        window.clear();
    }

    private void write(CatalogEntry.Document document) {
        CatalogEntry.Live live = document.live();
        boolean unread =
                document.state() == CatalogEntry.State.QUEUED || document.state() == CatalogEntry.State.PARSING;
        unfinished += unread ? 1 : 0;
        file.write(new ExportLine.Document(
                document.createdAt(),
                document.updatedAt(),
                places.of(document),
                ExportLine.Version.of(document.latest()),
                unread ? UNREAD : document.error(),
                live == null ? null : text(live),
                document.stale() || (unread && live != null)));
        if (live != null) {
            ChunkStreams.read(blobs.open(live.content().chunks()))
                    .forEachRemaining(chunk -> file.write(new ExportLine.Passage(chunk)));
        }
    }

    private static ExportLine.Text text(CatalogEntry.Live live) {
        Content content = live.content();
        List<Problem> warnings = new ArrayList<>(live.warnings());
        if (live.extracting()) {
            warnings.add(UNEXTRACTED);
        }
        return new ExportLine.Text(
                ExportLine.Version.of(live.revision()),
                content.mediaType(),
                content.chunkCount(),
                content.length(),
                warnings);
    }
}
