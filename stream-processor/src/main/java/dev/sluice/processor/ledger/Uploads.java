package dev.sluice.processor.ledger;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Job.Priority;
import dev.sluice.core.records.Volume;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Decides what each uploaded file is: a new document, a new version, or one that is already there.
final class Uploads {
    private static final Problem SAME_NAME = new Problem(
            ErrorCode.SAME_NAME,
            "Another document has this name and other content, and both are kept. To replace it instead, send "
                    + "replace=true or an external_id.");
    private static final Problem TAKEN = new Problem(
            ErrorCode.FORBIDDEN, "This document's id is not yours to replace. Use another external_id or name.");
    private static final Problem OVER_QUOTA = new Problem(
            ErrorCode.QUOTA_EXCEEDED,
            "The tenant's quota has no room for it. Delete documents, or have the operator raise the quota.");
    private static final int NAMESAKES_TO_CHECK = 16;

    private final Accounts accounts;
    private final Tracks tracks;
    private final Holdings holdings;
    private final Lifecycle lifecycle;
    private final Events events;

    Uploads(Accounts accounts, Tracks tracks, Holdings holdings, Lifecycle lifecycle, Events events) {
        this.accounts = accounts;
        this.tracks = tracks;
        this.holdings = holdings;
        this.lifecycle = lifecycle;
        this.events = events;
    }

    /// @param filesTogether how many came at once, which decides whether they count as bulk work
    void accept(Command.Upload upload, long version, int filesTogether) {
        Scope scope = upload.scope();
        Tally tally = tracks.part(scope, upload.trackId(), upload.author(), version, upload.part());
        if (tally == null) {
            return;
        }
        Map<String, Command.Item> items = new LinkedHashMap<>();
        for (Command.Item item : upload.items()) {
            Command.Item earlier = items.put(item.id(), item);
            if (earlier != null) {
                holdings.discard(scope, earlier.blob());
                tally.note(Notice.Kind.SKIPPED, earlier.label().path(), Lifecycle.SUPERSEDED);
            }
        }
        for (Command.Item item : items.values()) {
            tally.groups = item.label().groups();
            if (items.size() == 1 && upload.part().index() == 0 && upload.part().last()) {
                tally.onlyFile = new Tally.File(
                        item.id(), item.label().path(), item.label().externalId());
            }
        }
        Set<String> names = new HashSet<>();
        for (Command.Item item : items.values()) {
            Revision revision = new Revision(
                    version,
                    upload.trackId(),
                    item.label(),
                    item.blob().size(),
                    item.blob().sha256());
            Account account = accounts.find(scope, item.id());
            Problem refusal = account != null && !account.isOpenTo(upload.author())
                    ? TAKEN
                    : overQuota(scope, account, revision, upload.allowance());
            if (refusal != null) {
                holdings.discard(scope, item.blob());
                tally.note(Notice.Kind.ERROR, item.label().path(), refusal);
                events.refused(Event.Type.UPLOAD_REJECTED, tally, item.id(), item.label(), refusal);
                continue;
            }
            boolean isNew = account == null;
            if (account == null) {
                account = accounts.create(scope, item.id(), item.id(), revision);
            }
            account.seen = version;
            account.uploader = upload.author().id();
            account.text = item.text();
            account.allowance = upload.allowance();
            Priority priority = Scheduler.priorityOf(filesTogether);
            offer(account, revision, item.blob(), isNew || upload.reparse(), priority, List.of(tally));
            account.reparse |= upload.reparse();
            if (item.label().externalId() != null) {
                continue;
            }
            boolean twiceHere = !names.add(account.path());
            account.replaces = upload.replace();
            if (upload.replace()) {
                tally.replacing.add(account.id());
            }
            if (twiceHere || (isNew && !upload.replace() && hasNamesake(account, upload.author()))) {
                tally.note(Notice.Kind.WARNING, account.path(), SAME_NAME);
            }
        }
    }

    /// Queues a file as the account's next version, unless that would repeat work. An archive is always unpacked
    /// again, which brings back deleted entries and retries failed ones; its unchanged entries stop here in turn.
    void offer(
            Account account, Revision revision, BlobRef file, boolean force, Priority priority, List<Tally> waiting) {
        if (!force && !account.archive && account.state != State.FAILED && same(account.latest, revision)) {
            holdings.discard(account.scope(), file);
            account.stale &= account.state != State.PARSED;
            waiting.forEach(tally -> lifecycle.follow(account, tally));
            return;
        }
        // What an earlier upload brought stays that upload's, so that cancelling a repeat removes nothing.
        Revision settled = account.settled;
        Revision next = settled != null && same(settled, revision) ? renumbered(settled, revision.version()) : revision;
        lifecycle.revise(account, next, file, waiting);
        account.reparse = false;
        lifecycle.queue(account, priority);
    }

    void retry(Command.Retry retry, long version) {
        Tally tally = tracks.part(retry.scope(), retry.trackId(), retry.author(), version, Command.Part.ONLY);
        if (tally == null) {
            return;
        }
        accounts.forEachKept(retry.scope(), account -> {
            if (!account.isOpenTo(retry.author())) {
                return;
            }
            if (!account.latest.label().groups().isEmpty()) {
                // Its author sees it too.
                tally.groups = Author.ADMINS_ONLY;
            }
            if (account.replaces) {
                tally.replacing.add(account.id());
            }
            lifecycle.revise(account, renumbered(account.latest, version), account.file, List.of(tally));
            lifecycle.queue(account, Scheduler.priorityOf(tally.total));
        });
    }

    /// Why the revision cannot be taken under the tenant's quota, or null if it can.
    @Nullable
    Problem overQuota(Scope scope, @Nullable Account account, Revision revision, @Nullable Volume allowance) {
        // An archive that comes again is judged entry by entry.
        if (allowance == null || (account != null && account.archive)) {
            return null;
        }
        Volume growth = new Volume(1, revision.size()).minus(Accounts.volume(account));
        return accounts.usage(scope).outgrows(growth, allowance) ? OVER_QUOTA : null;
    }

    private boolean hasNamesake(Account account, Author author) {
        return accounts.named(account.scope(), account.path(), NAMESAKES_TO_CHECK).stream()
                .anyMatch(other -> other.isOpenTo(author) && (other.inProgress() || other.answersQuestions()));
    }

    private static boolean same(Revision one, Revision other) {
        return one.sha256().equals(other.sha256()) && one.label().equals(other.label());
    }

    private static Revision renumbered(Revision revision, long version) {
        return new Revision(version, revision.trackId(), revision.label(), revision.size(), revision.sha256());
    }
}
