package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Notices;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.core.records.Command;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds tallies, publishes those that a command touched, and forgets finished ones after a while.
final class Tracks {
    private static final int NOTICES_PER_RECORD = 250;

    /// A scan or an import whose next part takes longer than this is taken to have been cut off.
    static final Duration PART_PATIENCE = Duration.ofMinutes(1);

    private static final Problem CUT_OFF = new Problem(
            ErrorCode.PROCESSING_FAILED,
            "The scan or import was cut off, so some files are missing. Scan again, or import again: what has arrived is not read twice.");

    private final Books books;
    private final Events events;
    private final Timers finished;
    private final Timers awaited;
    private final Map<String, Tally> open = new LinkedHashMap<>();

    Tracks(Books books, Events events, Duration keep) {
        this.events = events;
        this.books = books;
        this.finished = new Timers(books, "tracks", keep);
        this.awaited = new Timers(books, "parts", PART_PATIENCE);
    }

    /// The track that a command is this part of, begun if it is the first. Gives null if the command is a repeat.
    @Nullable
    Tally part(Scope scope, String id, Author author, long version, Command.Part part) {
        String key = key(scope, id);
        Tally.Identity identity = new Tally.Identity(scope, id, author, version, books.now());
        Tally tally = requireNonNullElse(books.get(key, Tally.class), new Tally(identity));
        if (tally.parts != part.index()) {
            return null;
        }
        // While parts are still to come, the track stays open as it does for an archive.
        tally.unpacking += (part.last() ? 0 : 1) - (part.index() == 0 || tally.cutOff ? 0 : 1);
        tally.cutOff = false;
        tally.begun = tally.parts++ == 0;
        if (!part.last()) {
            awaited.set(scope, id + "#" + tally.parts);
        }
        part.notices().forEach(notice -> tally.note(notice.kind(), notice.path(), notice.problem()));
        open.put(key, tally);
        return tally;
    }

    boolean isVisible(Scope scope, String id, Author caller) {
        Tally tally = books.get(key(scope, id), Tally.class);
        return tally != null && tally.track(books.now()).isVisibleTo(caller);
    }

    /// The tallies of the uploads that wait for an account.
    List<Tally> waitingFor(Account account) {
        return account.tracks.stream()
                .map(id -> open.computeIfAbsent(
                        key(account.scope(), id), key -> requireNonNull(books.get(key, Tally.class))))
                .toList();
    }

    List<Tally> touched() {
        return List.copyOf(open.values());
    }

    /// Ends a command.
    void flush() {
        open.forEach((key, tally) -> {
            Scope scope = tally.identity.scope();
            if (tally.begun) {
                events.accepted(tally);
            }
            for (int from = 0; from < tally.notices.size(); from += NOTICES_PER_RECORD) {
                List<Notice> batch =
                        tally.notices.subList(from, Math.min(from + NOTICES_PER_RECORD, tally.notices.size()));
                books.publish(new Notices(scope, tally.identity.id(), tally.noticeBatches++, batch));
            }
            Track track = tally.track(books.now());
            books.put(key, tally);
            books.publish(track);
            if (track.finished()) {
                finished.set(scope, track.id());
                events.completed(tally, track);
            }
        });
        open.clear();
    }

    void expire() {
        awaited.fire(timer -> {
            String[] idAndPart = timer.id().split("#", 2);
            String key = key(timer.scope(), idAndPart[0]);
            Tally tally = books.get(key, Tally.class);
            // A part that comes after all opens the track again, so nothing is lost by ending it too soon.
            if (tally != null && tally.parts == Integer.parseInt(idAndPart[1])) {
                tally.unpacking--;
                tally.cutOff = true;
                tally.note(Notice.Kind.ERROR, "(the rest)", CUT_OFF);
                open.put(key, tally);
            }
        });
        flush();
        finished.fire(timer -> {
            Tally tally = books.get(key(timer.scope(), timer.id()), Tally.class);
            if (tally != null && tally.track(books.now()).finished()) {
                books.delete(key(timer.scope(), timer.id()));
                books.send(Topic.CATALOG, tally.track(books.now()).key(), null);
                for (int batch = 0; batch < tally.noticeBatches; batch++) {
                    books.send(Topic.CATALOG, new Notices(timer.scope(), timer.id(), batch, List.of()).key(), null);
                }
            }
        });
    }

    private static String key(Scope scope, String id) {
        return "track/" + scope.key() + "/" + id;
    }
}
