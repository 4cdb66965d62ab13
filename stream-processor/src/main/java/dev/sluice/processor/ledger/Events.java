package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.core.records.Command.Sight;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Letter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Says what each [Event] holds: ids, paths, counts and reasons. Never content or metadata, which a delete must erase.
final class Events {

    private final Books books;
    private final Outbox outbox;

    Events(Books books, Outbox outbox) {
        this.books = books;
        this.outbox = outbox;
    }

    void accepted(Tally tally) {
        outbox.send(aboutTrack(Event.Type.UPLOAD_ACCEPTED, tally, tally.identity.id(), Map.of()));
    }

    void completed(Tally tally, Track track) {
        Map<String, Object> counts = new LinkedHashMap<>();
        counts.put("status", track.cameToNothing() ? "failed" : "processed");
        counts.put("documents_total", track.total());
        counts.put("documents_processed", track.processed());
        counts.put("documents_failed", track.failed());
        counts.put("documents_skipped", track.skipped());
        counts.put("errors", track.errors());
        // A late part opens a track that was cut off again, and it ends a second time.
        String occasion = track.id() + "/" + tally.parts;
        outbox.sendWhen(
                track.scope(), Sight.ofTrack(track), aboutTrack(Event.Type.UPLOAD_COMPLETED, tally, occasion, counts));
    }

    /// An error that the tally has just noted, and that no document's record shows.
    void refused(Event.Type type, Tally tally, String id, Label label, Problem problem) {
        Scope scope = tally.identity.scope();
        String trackId = tally.identity.id();
        Map<String, Object> facts = file(trackId, id, label.path(), label.externalId());
        facts.putAll(reason(problem));
        outbox.sendWhen(
                scope,
                Sight.ofTrack(tally.track(books.now())),
                Event.of(type, scope, id, trackId, books.now(), label.groups(), facts));
    }

    void malformed(Scope scope, int partition, Letter.Malformed letter, @Nullable String id, List<String> groups) {
        Label label = letter.label();
        Letter.Place place = letter.place();

        Map<String, Object> facts = file(null, id, label.path(), label.externalId());
        facts.putAll(reason(letter.problem()));
        facts.put("inbox_partition", partition);
        facts.put("inbox_offset", place.offset());
        String record = "inbox-" + partition + "-" + place.offset();
        outbox.send(Event.of(
                Event.Type.UPLOAD_REJECTED,
                scope,
                requireNonNullElse(id, record),
                record + "/" + place.millis(),
                books.now(),
                groups,
                facts));
    }

    /// An indexer has said that reads show the account at this stage, which it is about to enter.
    void indexed(Account account, Account.Stage reached) {
        Revision latest = account.latest;
        CatalogEntry.Live live = requireNonNull(account.live);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("chunks", live.content().chunkCount());
        if (!live.warnings().isEmpty()) {
            facts.put("warnings", live.warnings().stream().map(Events::reason).toList());
        }
        if (account.stage == Account.Stage.WAITING) {
            outbox.release(account.scope(), new Sight(account.id(), latest.version()));
            outbox.send(aboutDocument(Event.Type.DOCUMENT_SEARCHABLE, account, latest, latest.version(), facts));
        }
        if (reached == Account.Stage.EMBEDDED) {
            outbox.send(aboutDocument(Event.Type.DOCUMENT_PROCESSED, account, latest, latest.version(), facts));
        }
    }

    void failed(Account account, Problem problem) {
        long version = account.latest.version();
        outbox.sendWhen(
                account.scope(),
                new Sight(account.id(), version),
                aboutDocument(Event.Type.DOCUMENT_FAILED, account, account.latest, version, reason(problem)));
    }

    /// The account goes back to an older version, so no indexer may ever report the newer one.
    void reverted(Account account) {
        outbox.release(account.scope(), new Sight(account.id(), account.latest.version()));
    }

    /// @param version that of the command which removes it
    void deleted(Account account, long version, Problem reason) {
        Revision shown = account.live == null ? account.latest : account.live.revision();
        outbox.sendWhen(
                account.scope(),
                new Sight(account.id(), version),
                aboutDocument(Event.Type.DOCUMENT_DELETED, account, shown, version, Map.of("reason", reason.code())));
    }

    private Event aboutDocument(
            Event.Type type, Account account, Revision revision, long version, Map<String, Object> more) {
        Label label = revision.label();
        // A retry, or the same bytes again, waits under a track of its own.
        String trackId = account.tracks.isEmpty() ? revision.trackId() : account.tracks.getLast();
        Map<String, Object> facts = file(trackId, account.id(), label.path(), label.externalId());
        facts.putAll(more);
        String occasion = revision.trackId() + "/" + version;
        return Event.of(type, account.scope(), account.id(), occasion, books.now(), label.groups(), facts);
    }

    private Event aboutTrack(Event.Type type, Tally tally, String occasion, Map<String, Object> more) {
        String trackId = tally.identity.id();
        Tally.File only = tally.onlyFile;
        Map<String, Object> facts =
                only == null ? file(trackId, null, "", null) : file(trackId, only.id(), only.path(), only.externalId());
        facts.putAll(more);
        if (tally.groups.equals(Author.ADMINS_ONLY)) {
            facts.put(Event.REQUESTED_BY, tally.identity.author().id());
        }
        String subject = only == null ? trackId : only.id();
        return Event.of(type, tally.identity.scope(), subject, occasion, books.now(), tally.groups, facts);
    }

    private static Map<String, Object> file(
            @Nullable String trackId, @Nullable String id, String path, @Nullable String externalId) {
        Map<String, Object> facts = new LinkedHashMap<>();
        Optional.ofNullable(trackId).ifPresent(value -> facts.put("track_id", value));
        Optional.ofNullable(id).ifPresent(value -> facts.put("doc_id", value));
        if (!path.isEmpty()) {
            facts.put("file_path", path);
        }
        Optional.ofNullable(externalId).ifPresent(value -> facts.put("external_id", value));
        return facts;
    }

    private static Map<String, Object> reason(Problem problem) {
        return new TreeMap<>(Map.of("error_code", problem.code(), "detail", problem.detail()));
    }
}
