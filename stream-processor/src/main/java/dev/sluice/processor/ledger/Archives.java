package dev.sluice.processor.ledger;

import dev.sluice.core.Problem;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.records.Outcome.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns the entries of an archive that kept its budgets into documents.
final class Archives {
    private final Accounts accounts;
    private final Tracks tracks;
    private final Holdings holdings;
    private final Lifecycle lifecycle;
    private final Uploads uploads;
    private final Removals removals;
    private final Events events;

    Archives(
            Accounts accounts,
            Tracks tracks,
            Holdings holdings,
            Lifecycle lifecycle,
            Uploads uploads,
            Removals removals,
            Events events) {
        this.accounts = accounts;
        this.tracks = tracks;
        this.holdings = holdings;
        this.lifecycle = lifecycle;
        this.uploads = uploads;
        this.removals = removals;
        this.events = events;
    }

    void take(Account archive, Outcome.Entries batch) {
        if (archive.batchesTaken == 0) {
            archive.unpackedBytes = batch.unpackedBytes();
        }
        begin(archive);
        archive.batchesTaken = batch.batch() + 1;
        List<Tally> waiting = tracks.waitingFor(archive);
        Job.Priority priority = Scheduler.priorityOf(batch.total());
        for (Entry entry : batch.entries()) {
            Label label = archive.latest.label();
            Label own =
                    new Label(label.path() + "/" + entry.path(), label.externalId(), label.metadata(), label.groups());
            switch (entry) {
                case Entry.Skipped skipped -> note(waiting, Notice.Kind.SKIPPED, own, skipped.reason());
                case Entry.File file -> {
                    Revision revision = revision(
                            archive, own, file.blob().size(), file.blob().sha256());
                    boolean isNew = accounts.find(archive.scope(), file.id()) == null;
                    Account account = admit(archive, file.id(), revision, waiting);
                    if (account == null) {
                        holdings.discard(archive.scope(), file.blob());
                    } else {
                        account.depth = file.depth();
                        uploads.offer(account, revision, file.blob(), isNew || archive.reparse, priority, waiting);
                    }
                }
                case Entry.Unreadable unreadable -> {
                    Revision revision = revision(archive, own, 0, "");
                    Account account = admit(archive, unreadable.id(), revision, waiting);
                    if (account != null) {
                        lifecycle.revise(account, revision, null, waiting);
                        lifecycle.fail(account, unreadable.problem());
                    }
                }
            }
        }
    }

    /// Removes the entries that the archive no longer has.
    void finish(Account archive) {
        begin(archive);
        tracks.waitingFor(archive).forEach(tally -> tally.unpacking--);
        archive.tracks.clear();
        lifecycle.enter(archive, State.PARSED);
        lifecycle.releaseFile(archive);
        if (archive.hadEntries) {
            removals.removeEntries(archive, entry -> entry.seen < archive.latest.version(), Lifecycle.SUPERSEDED);
        }
        lifecycle.closeIfEmpty(archive);
    }

    /// A run that repeats one cut short by a crash can still fail. The archive then contributes nothing new.
    void reject(Account archive, Problem problem) {
        long version = archive.latest.version();
        removals.removeEntries(archive, entry -> entry.latest.version() == version, problem);
        archive.archive = true;
        lifecycle.fail(archive, problem);
    }

    /// At the first news of entries, the upload stops being a document.
    private void begin(Account archive) {
        if (archive.batchesTaken == 0) {
            for (Tally tally : tracks.waitingFor(archive)) {
                tally.total--;
                tally.unpacking++;
            }
            if (archive.live != null) {
                events.deleted(archive, accounts.version(), Lifecycle.SUPERSEDED);
            }
            lifecycle.dropContent(archive);
            archive.archive = true;
            archive.settled = archive.latest;
            archive.hadEntries = archive.entries > 0;
            archive.lacking = false;
        }
    }

    /// The entry's account, or null if it has been deleted meanwhile or the quota has no room for it.
    private @Nullable Account admit(Account archive, String id, Revision revision, List<Tally> waiting) {
        if (removals.deletedSince(archive, id)) {
            archive.lacking = true;
            note(waiting, Notice.Kind.SKIPPED, revision.label(), Lifecycle.DELETED);
            return null;
        }
        Account account = accounts.find(archive.scope(), id);
        Problem overQuota = uploads.overQuota(archive.scope(), account, revision, archive.allowance);
        if (account == null && overQuota == null) {
            account = accounts.create(archive.scope(), id, archive.id(), revision);
            archive.entries++;
        }
        if (account != null) {
            account.seen = revision.version();
            account.uploader = archive.uploader;
            account.stale |= overQuota != null && account.live != null;
        }
        if (overQuota != null) {
            archive.lacking = true;
            note(waiting, Notice.Kind.ERROR, revision.label(), overQuota);
            waiting.forEach(
                    tally -> events.refused(Event.Type.DOCUMENT_FAILED, tally, id, revision.label(), overQuota));
            return null;
        }
        return account;
    }

    private static Revision revision(Account archive, Label label, long size, String sha256) {
        return new Revision(archive.latest.version(), archive.latest.trackId(), label, size, sha256);
    }

    private static void note(List<Tally> waiting, Notice.Kind kind, Label label, Problem problem) {
        waiting.forEach(tally -> tally.note(kind, label.path(), problem));
    }
}
