package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry.Live;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Job.Priority;
import dev.sluice.core.records.Outcome;
import dev.sluice.processor.ledger.Account.Stage;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The steps that an account can take. Each keeps its blobs and the counts of the tracks that wait for it right.
///
/// ```
/// queue -> QUEUED -> PARSING -> PARSED -> searchable -> embedded
///                            -> FAILED
/// ```
final class Lifecycle {
    static final Problem SUPERSEDED =
            new Problem(ErrorCode.SUPERSEDED, "A later upload of the same document took its place.");
    static final Problem DELETED = new Problem(ErrorCode.DELETED, "It was deleted before it was processed.");

    private final Books books;
    private final Accounts accounts;
    private final Tracks tracks;
    private final Holdings holdings;
    private final Scheduler scheduler;
    private final Extractions extractions;
    private final Events events;
    private final Timers keptFiles;

    Lifecycle(
            Books books,
            Accounts accounts,
            Tracks tracks,
            Holdings holdings,
            Scheduler scheduler,
            Extractions extractions,
            Events events,
            Duration keepFailed) {
        this.books = books;
        this.accounts = accounts;
        this.tracks = tracks;
        this.holdings = holdings;
        this.scheduler = scheduler;
        this.extractions = extractions;
        this.events = events;
        this.keptFiles = new Timers(books, "files", keepFailed);
    }

    /// Makes a revision the latest, giving up any work on the one before. What is live stays live.
    void revise(Account account, Revision revision, @Nullable BlobRef file, List<Tally> waiting) {
        abandon(account, Notice.Kind.SKIPPED, SUPERSEDED);
        if (!Objects.equals(account.file, file)) {
            releaseFile(account);
            account.file = file;
            if (file != null) {
                holdings.hold(file);
            }
        }
        account.latest = revision;
        account.acceptedAt = books.now();
        Milestones.accepted(revision);
        account.stage = Stage.WAITING;
        account.error = null;
        account.batchesTaken = 0;
        enter(account, State.QUEUED);
        waiting.forEach(tally -> follow(account, tally));
    }

    void queue(Account account, Priority priority) {
        enter(account, State.QUEUED);
        scheduler.enqueue(account, priority);
    }

    /// Counts the account in a track, as far as it has come.
    void follow(Account account, Tally tally) {
        tally.total++;
        tally.searchable += account.stage == Stage.WAITING ? 0 : 1;
        if (account.state == State.PARSED) {
            warn(account, tally);
        }
        if (account.stage == Stage.EMBEDDED) {
            tally.processed++;
        } else {
            account.tracks.add(tally.identity.id());
        }
    }

    void parsed(Account account, Outcome.Parsed outcome) {
        Milestones.parsed(account, books.now());
        Revision read = account.latest;
        Revision shown = new Revision(
                read.version(), read.trackId(), read.label().withFound(outcome.metadata()), read.size(), read.sha256());
        Live old = account.live;
        if (old != null && extractions.covers(account, outcome.content())) {
            holdings.discard(account.scope(), outcome.content().chunks());
            account.live = new Live(
                    shown,
                    outcome.content().withChunks(old.content().chunks()),
                    outcome.warnings(),
                    old.extracting(),
                    old.reloads());
            account.stale = false;
        } else {
            dropContent(account);
            holdings.hold(outcome.content().chunks());
            account.live = new Live(shown, outcome.content(), outcome.warnings());
            extractions.begin(account);
        }
        account.settled = read;
        account.archive = false;
        enter(account, State.PARSED);
        if (outcome.warnings().isEmpty()) {
            releaseFile(account);
        } else {
            tracks.waitingFor(account).forEach(tally -> warn(account, tally));
            keptFiles.set(account.scope(), account.id());
        }
    }

    void indexed(Account account, Stage reached) {
        if (reached.compareTo(account.stage) <= 0) {
            return;
        }
        for (Tally tally : tracks.waitingFor(account)) {
            tally.searchable += account.stage == Stage.WAITING ? 1 : 0;
            tally.processed += reached == Stage.EMBEDDED ? 1 : 0;
        }
        Milestones.indexing(account, reached, books.now());
        events.indexed(account, reached);
        account.stage = reached;
        if (reached == Stage.EMBEDDED) {
            account.tracks.clear();
        }
    }

    /// Fails a document, or rejects an archive, which counts as an error and not as a document.
    void fail(Account account, Problem problem) {
        if (account.archive) {
            List<Tally> waiting = tracks.waitingFor(account);
            abandon(account, Notice.Kind.ERROR, problem);
            waiting.forEach(tally ->
                    events.refused(Event.Type.UPLOAD_REJECTED, tally, account.id(), account.latest.label(), problem));
        } else {
            events.failed(account, problem);
        }
        for (Tally tally : tracks.waitingFor(account)) {
            tally.failed++;
            tally.note(Notice.Kind.ERROR, account.path(), problem);
        }
        account.tracks.clear();
        account.error = problem;
        Milestones.failing(account, problem.code());
        enter(account, State.FAILED);
        setStale(account, true);
        if (account.file != null) {
            keptFiles.set(account.scope(), account.id());
        }
    }

    /// Says whether what answers for this account, its entries included, should have been replaced.
    void setStale(Account account, boolean stale) {
        account.stale = stale && account.live != null;
        accounts.forEachEntry(account, entry -> setStale(entry, stale || entry.state == State.FAILED));
    }

    /// Takes the account out of the counts of the tracks that wait for it, telling them why.
    void abandon(Account account, Notice.Kind kind, Problem reason) {
        for (Tally tally : tracks.waitingFor(account)) {
            if (account.isUnpacking()) {
                tally.unpacking--;
            } else {
                tally.total--;
                tally.searchable -= account.stage == Stage.SEARCHABLE ? 1 : 0;
            }
            tally.note(kind, account.path(), reason);
        }
        account.tracks.clear();
    }

    void enter(Account account, State state) {
        if (state == State.PARSING) {
            Milestones.parsing(account, books.now());
        }
        account.state = state;
        account.updatedAt = books.now();
    }

    void dropContent(Account account) {
        extractions.cancel(account);
        if (account.live != null) {
            holdings.release(account.scope(), account.live.content().chunks());
        }
        account.live = null;
        account.stale = false;
    }

    void releaseFile(Account account) {
        if (account.file != null) {
            holdings.release(account.scope(), account.file);
        }
        account.file = null;
    }

    /// Closes the account of an archive that has nothing left: no entries, and no bytes to unpack. One with an external
    /// id that held no document to begin with stays, so that its source can tell that it has been read.
    void closeIfEmpty(Account account) {
        boolean remembered = account.state == State.PARSED
                && !account.lacking
                && account.latest.label().externalId() != null;
        if (account.archive && account.file == null && !account.answersQuestions() && !remembered) {
            accounts.delete(account);
        }
    }

    /// Releases the bytes that were kept for a retry, unless the account has moved on since.
    void expire() {
        keptFiles.fire(timer -> {
            Account account = accounts.find(timer.scope(), timer.id());
            if (account != null && !account.inProgress() && !account.updatedAt.isAfter(timer.setAt())) {
                releaseFile(account);
                closeIfEmpty(account);
            }
        });
    }

    private static void warn(Account account, Tally tally) {
        requireNonNull(account.live)
                .warnings()
                .forEach(warning -> tally.note(Notice.Kind.WARNING, account.path(), warning));
    }
}
