package dev.sluice.processor.ledger;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Track;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The running counts of one upload request. See [Track]. The field names are part of the stored format.
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Tally {
    record Identity(Scope scope, String id, Author author, long version, Instant startedAt) {}

    record File(String id, String path, @Nullable String externalId) {}

    final Identity identity;
    int total;
    int searchable;
    int processed;
    int failed;
    int skipped;
    int errors;
    int unpacking;
    int noticeBatches;
    int parts;

    /// Whether it was ended because its next part did not come.
    boolean cutOff;

    List<String> groups = List.of();

    /// What was uploaded, if that was one file or text.
    @Nullable
    File onlyFile;

    /// Its uploads that will take the place of the others of their names.
    List<String> replacing = new ArrayList<>();

    /// Those of the current command.
    final transient List<Notice> notices = new ArrayList<>();

    /// Whether the current command is its first.
    transient boolean begun;

    @JsonCreator
    Tally(@JsonProperty("identity") Identity identity) {
        this.identity = identity;
    }

    void note(Notice.Kind kind, String path, Problem problem) {
        notices.add(new Notice(kind, path, problem));
        errors += kind == Notice.Kind.ERROR ? 1 : 0;
        skipped += kind == Notice.Kind.SKIPPED ? 1 : 0;
    }

    /// Whether every document has failed or answers questions.
    boolean allRead() {
        return unpacking == 0 && searchable + failed == total;
    }

    Track track(Instant now) {
        return new Track(
                identity.scope(),
                identity.id(),
                identity.author().id(),
                groups,
                identity.startedAt(),
                now,
                total,
                searchable,
                processed,
                failed,
                skipped,
                errors,
                unpacking,
                noticeBatches);
    }
}
