package dev.sluice.processor.ledger;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.Document;
import dev.sluice.core.records.CatalogEntry.Live;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Volume;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// All that the ledger knows of one uploaded file or archive entry. The field names are part of the stored format.
@JsonAutoDetect(
        fieldVisibility = Visibility.ANY,
        getterVisibility = Visibility.NONE,
        isGetterVisibility = Visibility.NONE)
final class Account {
    /// @param uploadId its own id, or that of the archive that it came in
    record Identity(Scope scope, String id, String uploadId, Instant createdAt) {}

    /// How far the indexer has come with a parsed version.
    enum Stage {
        WAITING,
        SEARCHABLE,
        EMBEDDED
    }

    final Identity identity;
    Instant updatedAt;

    /// The version of the last upload that listed it, changed or not.
    long seen;

    /// The id of that upload's [Author].
    String uploader = "";

    // The newest version, and the work on it.
    Revision latest;

    @Nullable
    Instant acceptedAt;

    State state = State.QUEUED;
    Stage stage = Stage.WAITING;

    @Nullable
    Problem error;

    List<String> tracks = new ArrayList<>();
    int depth;
    boolean text;
    boolean reparse;
    boolean replaces;

    /// Its bytes: until they are parsed and, after a failure or warnings, for a retry.
    @Nullable
    BlobRef file;

    // The last version that was read: a document's content, or an archive's entries.
    @Nullable
    Revision settled;

    @Nullable
    Live live;

    boolean stale;
    /// The hash of the chunks that an LLM read, or is reading, for `live`.
    @Nullable
    String extractedFrom;

    // An upload that turned out to be an archive. It is no document itself.
    boolean archive;
    int entries;
    boolean hadEntries;

    /// See [CatalogEntry.Archive].
    boolean lacking;

    int batchesTaken;
    long unpackedBytes;

    /// See [Command.Upload].
    @Nullable
    Volume allowance;

    @JsonCreator
    Account(@JsonProperty("identity") Identity identity, @JsonProperty("latest") Revision latest) {
        this.identity = identity;
        this.latest = latest;
        this.updatedAt = identity.createdAt();
    }

    Scope scope() {
        return identity.scope();
    }

    String id() {
        return identity.id();
    }

    String path() {
        return latest.label().path();
    }

    boolean isEntry() {
        return !identity.uploadId().equals(identity.id());
    }

    boolean inProgress() {
        return state == State.QUEUED || state == State.PARSING;
    }

    /// Whether some of its entries have been reported, and others are still to come.
    boolean isUnpacking() {
        return inProgress() && batchesTaken > 0;
    }

    boolean answersQuestions() {
        return live != null || entries > 0;
    }

    boolean isOnlyAnArchive() {
        return archive && live == null;
    }

    /// Whether the author uploaded it or may see both its versions, and so may change it.
    boolean isOpenTo(Author author) {
        return author.id().equals(uploader)
                || (author.sees(latest.label().groups())
                        && (settled == null || author.sees(settled.label().groups())));
    }

    /// Its record in the catalog, if it is no document.
    CatalogEntry.@Nullable Archive asArchive() {
        return isOnlyAnArchive()
                ? new CatalogEntry.Archive(scope(), id(), identity.createdAt(), latest, state, error, lacking)
                : null;
    }

    /// Its record in the catalog, if it is a document.
    @Nullable
    Document document() {
        return isOnlyAnArchive()
                ? null
                : new Document(
                        scope(),
                        id(),
                        identity.uploadId(),
                        identity.createdAt(),
                        updatedAt,
                        latest,
                        state,
                        error,
                        live,
                        stale);
    }
}
