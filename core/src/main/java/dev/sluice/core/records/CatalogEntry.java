package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A record on `catalog`, the compacted topic from which stores are built. Only the ledger writes it, so the last
/// record of a key is the truth. A null value forgets the key.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface CatalogEntry {
    /// The record's key. Keys that are equal up to a `#` share a partition.
    String key();

    static String key(Scope scope, String kind, String id) {
        return scope.key() + "/" + kind + "/" + id;
    }

    static int partition(String key, int partitions) {
        int mark = key.indexOf('#');
        return Math.floorMod((mark < 0 ? key : key.substring(0, mark)).hashCode(), partitions);
    }

    /// The knowledge base of a key that [#key(Scope, String, String)] made.
    static Scope scopeOf(String key) {
        String[] parts = key.split("/", 3);
        return new Scope(parts[0], parts[1]);
    }

    /// A document as it stands.
    ///
    /// @param uploadId its own id, or that of the archive that it came in
    /// @param latest the newest version that was accepted
    /// @param state how far `latest` has come
    /// @param error why `latest` failed
    /// @param live the version that answers questions: `latest` once that is parsed, and until then the one before
    /// @param stale whether `live` should have been replaced, by a version that failed
    record Document(
            Scope scope,
            String id,
            String uploadId,
            Instant createdAt,
            Instant updatedAt,
            Revision latest,
            State state,
            @Nullable Problem error,
            @Nullable Live live,
            boolean stale)
            implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "document", id);
        }

        public boolean awaitsExtraction() {
            return live != null && live.extracting();
        }

        /// The version whose path, metadata and groups apply to reads.
        public Revision shown() {
            return live == null ? latest : live.revision();
        }
    }

    /// One version of a document. `size` and `sha256` are those of its file.
    record Revision(long version, String trackId, Label label, long size, String sha256) {}

    /// A version that has been parsed.
    ///
    /// @param extracting whether the same chunks with an LLM's mentions are yet to take the content's place
    /// @param reloads how often stores have been told to load these chunks afresh
    record Live(Revision revision, Content content, List<Problem> warnings, boolean extracting, int reloads) {
        public Live(Revision revision, Content content, List<Problem> warnings) {
            this(revision, content, warnings, false, 0);
        }

        public Live reloaded() {
            return new Live(revision, content, warnings, extracting, reloads + 1);
        }
    }

    enum State {
        QUEUED,
        PARSING,
        PARSED,
        FAILED
    }

    /// Takes a deleted document's place for good, so that a store of any age learns of it. It holds no content.
    record Removed(Scope scope, String id, long version) implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "document", id);
        }
    }

    /// An upload that turned out to be an archive. It is no document: its entries are.
    ///
    /// @param state how far the unpacking of `latest` has come
    /// @param error why `latest` was rejected
    /// @param lacking whether an entry of `latest` was deleted or found no room, so that an upload would add it
    record Archive(
            Scope scope,
            String id,
            Instant createdAt,
            Revision latest,
            State state,
            @Nullable Problem error,
            boolean lacking)
            implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "archive", id);
        }
    }

    /// Takes the place of an [Archive], as [Removed] does that of a document.
    record RemovedArchive(Scope scope, String id) implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "archive", id);
        }
    }

    /// The progress of one upload request.
    ///
    /// @param groups who may see it beside its author, as in a [Label]
    /// @param total documents known so far; skipped files and archives themselves are not among them
    /// @param searchable documents that answer questions, processed ones included
    /// @param errors failed documents and rejected archives
    /// @param unpacking archives, or a scanned folder, whose files are still being reported
    /// @param noticeBatches how many [Notices] records the track has
    record Track(
            Scope scope,
            String id,
            String author,
            List<String> groups,
            Instant startedAt,
            Instant updatedAt,
            int total,
            int searchable,
            int processed,
            int failed,
            int skipped,
            int errors,
            int unpacking,
            int noticeBatches)
            implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "track", id);
        }

        /// A track of which nothing is known but its id.
        public static Track pending(Scope scope, String id, Instant issuedAt) {
            return new Track(scope, id, "", List.of(), issuedAt, issuedAt, 0, 0, 0, 0, 0, 0, 1, 0);
        }

        public boolean isVisibleTo(Author caller) {
            return caller.id().equals(author) || caller.sees(groups);
        }

        /// Whether some of its errors left no document, as a rejected archive does.
        public boolean hasRejections() {
            return errors > failed;
        }

        /// Whether it ends as failed, once it has finished.
        public boolean cameToNothing() {
            return errors > 0 && processed == 0;
        }

        public boolean finished() {
            return unpacking == 0 && processed + failed == total;
        }
    }

    /// Some of a track's errors, skipped files and warnings. They precede the [Track] record that counts them.
    record Notices(Scope scope, String trackId, int batch, List<Notice> notices) implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "track", trackId + "#" + batch);
        }
    }

    record Notice(Kind kind, String path, Problem problem) {
        public enum Kind {
            ERROR,
            SKIPPED,
            WARNING
        }
    }

    /// The answer to a delete, forgotten after a while.
    ///
    /// @param found whether the delete named something that exists
    /// @param version the delete's own: what it removed is older
    /// @param uploadIds the uploads that it removed whole
    record Receipt(
            Scope scope,
            String requestId,
            boolean found,
            long version,
            List<String> uploadIds,
            int documents,
            long chunks)
            implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "receipt", requestId);
        }
    }

    /// A user's change to the graph. A knowledge base's edits share a partition, and apply in the order of their
    /// versions.
    record Edit(Scope scope, long version, GraphEdit edit) implements CatalogEntry {
        public static String key(Scope scope, long version) {
            return CatalogEntry.key(scope, "graph", "edit#" + version);
        }

        @Override
        public String key() {
            return key(scope, version);
        }
    }

    /// What a knowledge base holds, for its tenant's quota.
    record Usage(Scope scope, Volume volume) implements CatalogEntry {
        @Override
        public String key() {
            return CatalogEntry.key(scope, "usage", "");
        }
    }

    /// The files that wait to be parsed in one partition of `commands`, over all its knowledge bases.
    ///
    /// @param oldest when the oldest of them was accepted, or a little before
    record Backlog(
            int partition, long files, long bytes, @Nullable Instant oldest) implements CatalogEntry {
        public Backlog(int partition, long files, long bytes) {
            this(partition, files, bytes, null);
        }

        @Override
        public String key() {
            return "backlog/" + partition;
        }
    }
}
