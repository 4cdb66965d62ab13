package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A record on `commands`. One partition orders all of a knowledge base's, and a command's offset there is the
/// version of whatever it writes.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Command {
    Scope scope();

    /// Files or texts whose bytes are already on `blobs`.
    ///
    /// @param replace whether each item takes the place of the others of its name that have no external id
    /// @param reparse whether to parse bytes again that were parsed before
    /// @param allowance the most that the knowledge base may hold under its tenant's quota, if there is one
    record Upload(
            Scope scope,
            Author author,
            String trackId,
            Part part,
            List<Item> items,
            boolean replace,
            boolean reparse,
            @Nullable Volume allowance)
            implements Command {}

    /// A scan of a folder, or an import, is several commands under one track.
    ///
    /// @param notices the files that were not sent, and why
    record Part(int index, boolean last, List<CatalogEntry.Notice> notices) {
        public static final Part ONLY = new Part(0, true, List.of());
    }

    /// One file or text of an upload.
    ///
    /// @param text whether the bytes came as a JSON string, and so are UTF-8 text whatever their name says
    record Item(String id, Label label, BlobRef blob, boolean text) {}

    /// A part of an export, whose chunks are already on `knowledge`. The ledger fills in versions and tracks.
    ///
    /// @param archives each comes before its entries. One with an empty hash only stands in if there is no other
    /// @param allowance see [Upload]
    record Import(
            Scope scope,
            Author author,
            String trackId,
            Part part,
            List<CatalogEntry.Archive> archives,
            List<CatalogEntry.Document> documents,
            @Nullable Volume allowance)
            implements Command {}

    /// Records of one partition of `inbox`, in their order there. They may come twice.
    ///
    /// @param allowance as in an [Upload]
    /// @param requestId if it is to be answered by a [CatalogEntry.Receipt]
    record Inbox(
            Scope scope,
            int partition,
            List<Letter> letters,
            @Nullable Volume allowance,
            @Nullable String requestId) implements Command {}

    /// Removes a document, or an archive with its entries. It is answered by a [CatalogEntry.Receipt].
    record DeleteDocument(Scope scope, Author author, String requestId, String documentId) implements Command {}

    /// Cancels and removes all that an upload brought. It is answered by a [CatalogEntry.Receipt].
    record DeleteUpload(Scope scope, Author author, String requestId, String trackId) implements Command {}

    /// Runs again, under a new track, every document whose bytes are kept because it failed or has warnings.
    record Retry(Scope scope, Author author, String trackId) implements Command {}

    /// Acts on the whole knowledge base. It is answered by a [CatalogEntry.Receipt].
    record Whole(Scope scope, String requestId, Action action) implements Command {
        public enum Action {
            /// Removes every document, and the edits of the graph.
            CLEAR,
            /// Has every document indexed again from its chunks on `knowledge`.
            REBUILD
        }
    }

    /// What one of Sluice's own roles has to say, rather than a caller.
    sealed interface Report extends Command {}

    /// Changes the graph. It is answered by a [CatalogEntry.Edit].
    ///
    /// @param obsolete the versions of earlier edits that this one leaves without effect, to be forgotten
    record EditGraph(Scope scope, GraphEdit edit, List<Long> obsolete) implements Command {}

    /// A runner's report. It may come twice.
    record Worked(Scope scope, List<Outcome> outcomes) implements Report {}

    /// The result of a step on `extractions`. It may come twice.
    ///
    /// @param chunks null if the step cannot be done, which leaves the whole document to the rules
    /// @param warning why the rules stood in
    record Extracted(
            Scope scope,
            Extraction.Piece piece,
            @Nullable BlobRef chunks,
            @Nullable Problem warning) implements Report {}

    /// An indexer's report of what reads now show. It may come twice.
    record Indexed(Scope scope, List<Mark> marks) implements Report {}

    /// A version of a document is searchable and, if `embedded`, has all its vectors and its final mentions too.
    record Mark(String documentId, long version, boolean embedded) {}

    /// An indexer's report that reads now show these failures, deletes and tracks. It may come twice.
    record Shown(Scope scope, List<Sight> sights) implements Report {}

    /// How far a document or a track has come.
    ///
    /// @param level a document's version; a track's number of errors, and more than any once it has ended
    record Sight(String id, long level) {
        public static Sight ofTrack(CatalogEntry.Track track) {
            return new Sight(track.id(), track.finished() ? Long.MAX_VALUE : track.errors());
        }

        /// What to report of a record, if an event may be waiting for it.
        public static Optional<Sight> of(CatalogEntry entry) {
            return switch (entry) {
                case CatalogEntry.Removed removed -> Optional.of(new Sight(removed.id(), removed.version()));
                case CatalogEntry.Document document
                when document.state() == CatalogEntry.State.FAILED ->
                    Optional.of(new Sight(document.id(), document.latest().version()));
                case CatalogEntry.Track track
                when track.finished() || track.errors() > 0 -> Optional.of(ofTrack(track));
                default -> Optional.empty();
            };
        }
    }

    /// Old segments, from the janitor. Those that nothing points to are tombstoned. It is no [Report], since it must
    /// not overtake an upload that waits behind a clear.
    record Sighted(Scope scope, List<SegmentKey> segments) implements Command {}
}
