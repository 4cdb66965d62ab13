package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.records.Outcome.Entry;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Units;
import dev.sluice.processor.ledger.Scheduler.Ticket;
import org.jspecify.annotations.Nullable;

/// Sends tasks out, and books what runners and indexers report. Reports can repeat or come late: only the first one
/// for a document's latest version counts.
final class Outcomes {
    private final Accounts accounts;
    private final Holdings holdings;
    private final Scheduler scheduler;
    private final Lifecycle lifecycle;
    private final Archives archives;
    private final Removals removals;
    private final long unpackedSize;

    Outcomes(
            Accounts accounts,
            Holdings holdings,
            Scheduler scheduler,
            Lifecycle lifecycle,
            Archives archives,
            Removals removals,
            long unpackedSize) {
        this.accounts = accounts;
        this.holdings = holdings;
        this.scheduler = scheduler;
        this.lifecycle = lifecycle;
        this.archives = archives;
        this.removals = removals;
        this.unpackedSize = unpackedSize;
    }

    /// The task for a ticket whose turn has come, or null if it is void or its upload's budget is spent.
    Job.@Nullable Task start(Ticket ticket) {
        Account account = current(ticket, State.QUEUED);
        if (account == null) {
            return null;
        }
        long spent = account.isEntry() ? accounts.upload(account).unpackedBytes : 0;
        if (spent > unpackedSize) {
            lifecycle.fail(account, spent());
            return null;
        }
        lifecycle.enter(account, State.PARSING);
        return new Job.Task(
                account.id(),
                ticket.version(),
                account.path(),
                requireNonNull(account.file),
                account.depth,
                account.text,
                spent);
    }

    void book(Scope scope, Outcome outcome) {
        Ticket ticket = new Ticket(scope, outcome.documentId(), outcome.version());
        Account account = current(ticket, State.PARSING);
        if (outcome instanceof Outcome.Entries batch) {
            if (account != null && batch.batch() == account.batchesTaken) {
                archives.take(account, batch);
            } else {
                discard(scope, batch);
            }
            return;
        }
        if (outcome instanceof Outcome.Deferred && scheduler.isSlow(ticket)) {
            return;
        }
        scheduler.landed(ticket);
        if (account != null) {
            end(account, outcome);
        } else if (outcome instanceof Outcome.Parsed parsed) {
            holdings.discard(scope, parsed.content().chunks());
        }
    }

    void book(Scope scope, Command.Mark mark) {
        Account account = accounts.find(scope, mark.documentId());
        if (account != null && account.state == State.PARSED && account.latest.version() == mark.version()) {
            lifecycle.indexed(account, mark.embedded() ? Account.Stage.EMBEDDED : Account.Stage.SEARCHABLE);
        }
    }

    private void end(Account account, Outcome outcome) {
        switch (outcome) {
            case Outcome.Parsed parsed -> parsed(account, parsed);
            case Outcome.Failed failed -> failed(account, failed.problem());
            case Outcome.Rejected rejected -> archives.reject(account, rejected.problem());
            case Outcome.Deferred _ -> lifecycle.queue(account, Job.Priority.SLOW);
            case Outcome.Unpacked _ -> archives.finish(account);
            case Outcome.Entries _ -> throw new IllegalArgumentException("Entries do not end a task");
        }
    }

    /// Entries are parsed side by side, so only here is it known which one's attachments spent the upload's budget.
    private void parsed(Account account, Outcome.Parsed parsed) {
        if (account.isEntry()) {
            Account archive = accounts.upload(account);
            archive.unpackedBytes += parsed.embeddedBytes();
            if (archive.unpackedBytes > unpackedSize) {
                holdings.discard(account.scope(), parsed.content().chunks());
                lifecycle.fail(account, spent());
                return;
            }
        }
        removals.removeEntries(account, _ -> true, Lifecycle.SUPERSEDED);
        lifecycle.parsed(account, parsed);
    }

    private Problem spent() {
        return new Problem(
                ErrorCode.UNPACKED_TOO_LARGE,
                "With the files attached to its documents, the archive holds more than " + Keys.UNPACKED_SIZE.key()
                        + " (" + Units.size(unpackedSize) + "). Split it into several uploads.");
    }

    private void failed(Account account, Problem problem) {
        ErrorCode code = problem.code();
        if (account.isUnpacking()) {
            archives.reject(account, problem);
        } else if (account.isEntry() && (code == ErrorCode.UNSUPPORTED_TYPE || code == ErrorCode.EMPTY_FILE)) {
            Account archive = accounts.upload(account);
            removals.remove(account, problem);
            lifecycle.closeIfEmpty(archive);
        } else {
            account.archive = false;
            lifecycle.fail(account, problem);
        }
    }

    private @Nullable Account current(Ticket ticket, State state) {
        Account account = accounts.find(ticket.scope(), ticket.id());
        return account != null && account.state == state && account.latest.version() == ticket.version()
                ? account
                : null;
    }

    private void discard(Scope scope, Outcome.Entries batch) {
        for (Entry entry : batch.entries()) {
            if (entry instanceof Entry.File file) {
                holdings.discard(scope, file.blob());
            }
        }
    }
}
