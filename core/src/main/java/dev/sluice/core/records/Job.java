package dev.sluice.core.records;

import dev.sluice.core.Scope;
import java.util.List;

/// A record on `jobs`: some files for a runner to open.
public record Job(Scope scope, Priority priority, List<Task> tasks) {
    /// The most tasks of one [Priority#BULK] job.
    public static final int MAX_TASKS = 16;

    public enum Priority {
        /// Uploaded alone or with a few others: someone is waiting for it.
        SINGLE,
        /// Part of a large batch or archive.
        BULK,
        /// Known to take long. It runs in the slow lane.
        SLOW
    }

    /// One file. Each task ends in one [Outcome] other than [Outcome.Entries].
    ///
    /// @param depth how many archives lie around it. Only an upload, at 0, can turn out to be an archive itself
    /// @param text see [Command.Item#text]
    /// @param unpackedBytes how much of `limits.unpacked-size` its upload has spent
    public record Task(
            String documentId, long version, String path, BlobRef blob, int depth, boolean text, long unpackedBytes) {}
}
