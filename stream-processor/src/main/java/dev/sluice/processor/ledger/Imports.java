package dev.sluice.processor.ledger;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.Document;
import dev.sluice.core.records.CatalogEntry.Live;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Volume;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Opens accounts for documents that were read elsewhere. It never overwrites: what is there already stays.
final class Imports {
    private static final Problem OCCUPIED = new Problem(
            ErrorCode.SUPERSEDED,
            "The knowledge base has another version of it, or of its archive, which stays. To have the export's, "
                    + "delete that and import again.");

    private final Accounts accounts;
    private final Tracks tracks;
    private final Holdings holdings;
    private final Lifecycle lifecycle;
    private final Uploads uploads;

    Imports(Accounts accounts, Tracks tracks, Holdings holdings, Lifecycle lifecycle, Uploads uploads) {
        this.accounts = accounts;
        this.tracks = tracks;
        this.holdings = holdings;
        this.lifecycle = lifecycle;
        this.uploads = uploads;
    }

    void accept(Command.Import command, long version) {
        Tally tally = tracks.part(command.scope(), command.trackId(), command.author(), version, command.part());
        if (tally != null) {
            // Its notices may name any document.
            tally.groups = Author.ADMINS_ONLY;
            command.archives().forEach(archive -> take(archive, tally, version));
            command.documents().forEach(document -> take(document, tally, version, command.allowance()));
        }
    }

    /// An archive whose `seen` is this import's takes the entries that follow.
    private void take(CatalogEntry.Archive archive, Tally tally, long version) {
        Account account = accounts.find(archive.scope(), archive.id());
        if (account == null
                || (!isOccupied(account) && !archive.latest().sha256().isEmpty())) {
            Revision revision = numbered(archive.latest(), tally, version);
            if (account == null) {
                account = accounts.create(
                        new Account.Identity(archive.scope(), archive.id(), archive.id(), archive.createdAt()),
                        revision);
            }
            begin(account, revision, tally);
            account.settled = revision;
            account.archive = true;
            account.lacking = archive.lacking();
            lifecycle.enter(account, State.PARSED);
        } else if (account.state == State.PARSED
                && account.latest.sha256().equals(archive.latest().sha256())) {
            account.seen = tally.identity.version();
            account.lacking &= archive.lacking();
        }
    }

    private void take(Document document, Tally tally, long version, @Nullable Volume allowance) {
        Scope scope = document.scope();
        Account account = accounts.find(scope, document.id());
        boolean isEntry = !document.id().equals(document.uploadId());
        Account archive = isEntry ? accounts.find(scope, document.uploadId()) : null;
        Revision latest = numbered(document.latest(), tally, version);
        Problem overQuota = uploads.overQuota(scope, account, latest, allowance);
        // A failure is left as it is too, since its bytes may be kept for a retry.
        boolean stays =
                account != null && (isOccupied(account) || (account.state == State.FAILED && document.live() == null));
        if (account != null && stays && account.latest.sha256().equals(latest.sha256())) {
            if (account.state != State.FAILED && !account.archive) {
                lifecycle.follow(account, tally);
            }
        } else if (stays || (isEntry && (archive == null || archive.seen != tally.identity.version()))) {
            tally.note(Notice.Kind.SKIPPED, latest.label().path(), OCCUPIED);
        } else if (overQuota != null) {
            tally.note(Notice.Kind.ERROR, latest.label().path(), overQuota);
            if (archive != null) {
                archive.lacking = true;
            }
        } else {
            if (account == null) {
                account = accounts.create(
                        new Account.Identity(scope, document.id(), document.uploadId(), document.createdAt()), latest);
                if (archive != null) {
                    archive.entries++;
                }
            }
            restore(account, document, latest, tally);
            return;
        }
        if (document.live() != null) {
            holdings.discard(scope, document.live().content().chunks());
        }
    }

    private void restore(Account account, Document document, Revision latest, Tally tally) {
        begin(account, latest, tally);
        Live live = document.live();
        if (live != null) {
            holdings.hold(live.content().chunks());
            account.live =
                    new Live(numbered(live.revision(), tally, latest.version()), live.content(), live.warnings());
            account.settled = document.error() == null ? latest : account.live.revision();
        }
        account.archive = false;
        account.state = document.state();
        account.error = document.error();
        account.stale = document.stale();
        account.updatedAt = document.updatedAt();
        if (document.error() == null) {
            lifecycle.follow(account, tally);
        } else {
            // It failed before the export was made, which is no failure of the import.
            tally.note(Notice.Kind.WARNING, account.path(), document.error());
        }
    }

    private void begin(Account account, Revision revision, Tally tally) {
        lifecycle.revise(account, revision, null, List.of());
        account.seen = tally.identity.version();
        account.uploader = tally.identity.author().id();
    }

    /// A stand-in for an archive holds nothing of its own, and nor does a document that has only ever failed.
    private static boolean isOccupied(Account account) {
        boolean standIn = account.archive && account.latest.sha256().isEmpty();
        return !standIn && (account.inProgress() || account.answersQuestions());
    }

    private static Revision numbered(Revision revision, Tally tally, long version) {
        return new Revision(version, tally.identity.id(), revision.label(), revision.size(), revision.sha256());
    }
}
