package dev.sluice.core.export;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Problem;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.core.records.Label;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One line of an export. They come in this order: the header, edits, archives, documents with their chunks, the end.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface ExportLine {
    /// Raise this whenever an older Sluice would misread the file.
    int FORMAT = 1;

    /// How the name of an export ends, unless the user chooses another.
    String SUFFIX = ".sluice.gz";

    /// Says where the file comes from. Only the format matters to an import.
    record Header(int sluiceExport, String tenant, String kb, Instant createdAt) implements ExportLine {}

    /// Edits apply in the order of their lines.
    record Edit(GraphEdit edit) implements ExportLine {}

    /// An archive that has been unpacked. See [CatalogEntry.Archive].
    record Archive(Instant createdAt, Version version, boolean lacking) implements ExportLine {}

    /// See [CatalogEntry.Document].
    ///
    /// @param place where it lies in an archive, if it does
    /// @param error why `latest` failed
    /// @param text what answers questions. Its chunks are the next lines
    record Document(
            Instant createdAt,
            Instant updatedAt,
            @Nullable Place place,
            Version latest,
            @Nullable Problem error,
            @Nullable Text text,
            boolean stale)
            implements ExportLine {}

    record Passage(Chunk chunk) implements ExportLine {}

    /// Shows that the file is whole.
    ///
    /// @param lines how many come before this one
    /// @param unfinished files that were still being read, and whose text is therefore missing
    record End(long lines, long documents, long chunks, long edits, long unfinished) implements ExportLine {}

    /// An uploaded file, without its bytes.
    record Version(Label label, long size, String sha256) {
        public static Version of(CatalogEntry.Revision revision) {
            return new Version(revision.label(), revision.size(), revision.sha256());
        }
    }

    record Text(Version version, String mediaType, int chunks, long length, List<Problem> warnings) {}

    /// What an entry's id is made from: see [Ids].
    ///
    /// @param archiveSha256 empty if the archive is known by its external id
    record Place(String archivePath, String archiveSha256, String path, int occurrence) {}
}
