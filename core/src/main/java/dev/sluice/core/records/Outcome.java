package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Problem;
import java.util.List;
import java.util.Map;

/// What became of a [Job.Task].
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Outcome {
    String documentId();

    long version();

    /// It is a document, and its chunks are on `knowledge`.
    ///
    /// @param metadata what the parser found, such as a mail's sender and date
    /// @param embeddedBytes the size of its attachments and embedded files, which counts towards the upload's total
    record Parsed(
            String documentId,
            long version,
            Content content,
            Map<String, String> metadata,
            List<Problem> warnings,
            long embeddedBytes)
            implements Outcome {}

    /// It could not be read.
    record Failed(String documentId, long version, Problem problem) implements Outcome {}

    /// It is an archive that broke a budget.
    record Rejected(String documentId, long version, Problem problem) implements Outcome {}

    /// It needs the slow lane, which was full.
    record Deferred(String documentId, long version) implements Outcome {}

    /// It is an archive that kept every budget, and these are some of its entries. Batches are numbered from 0, come
    /// in order, and are cut at the same entries when the task runs again.
    ///
    /// @param total entries in all batches
    /// @param unpackedBytes what the whole archive spent of `limits.unpacked-size`
    record Entries(String documentId, long version, int batch, int total, long unpackedBytes, List<Entry> entries)
            implements Outcome {}

    /// It is an archive, and all its entries have been reported.
    record Unpacked(String documentId, long version) implements Outcome {}

    /// A file in an archive. Its path is relative to the upload, and passes through nested archives.
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    sealed interface Entry {
        String path();

        /// Its bytes are on `blobs`. The id is from [dev.sluice.core.Ids#entry].
        record File(String id, String path, int depth, BlobRef blob) implements Entry {}

        /// Its bytes could not be had: it is a failed document.
        record Unreadable(String id, String path, Problem problem) implements Entry {}

        /// It is no document.
        record Skipped(String path, Problem reason) implements Entry {}
    }
}
