package dev.sluice.processor.ledger;

import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.util.List;

/// Applies one partition's commands, one at a time.
final class Ledger {
    private final Books books;
    private final Accounts accounts;
    private final Tracks tracks;
    private final Holdings holdings;
    private final Scheduler scheduler;
    private final Extractions extractions;
    private final Lifecycle lifecycle;
    private final Uploads uploads;
    private final Imports imports;
    private final Removals removals;
    private final Replacements replacements;
    private final Outcomes outcomes;
    private final GraphEdits graphEdits;
    private final Walks walks;
    private final Outbox outbox;
    private final Letters letters;

    Ledger(Books books, Settings settings) {
        this.books = books;
        this.graphEdits = new GraphEdits(books);
        this.accounts = new Accounts(books);
        this.outbox = new Outbox(books);
        Events events = new Events(books, outbox);
        this.tracks = new Tracks(books, events, settings.get(Keys.KEEP_TRACKS));
        this.holdings = new Holdings(books, Erasure.of(settings));
        this.scheduler = new Scheduler(books);
        this.extractions = new Extractions(books, accounts, tracks, holdings, settings);
        this.lifecycle = new Lifecycle(
                books, accounts, tracks, holdings, scheduler, extractions, events, settings.get(Keys.KEEP_FAILED));
        this.uploads = new Uploads(accounts, tracks, holdings, lifecycle, events);
        this.imports = new Imports(accounts, tracks, holdings, lifecycle, uploads);
        this.removals = new Removals(books, accounts, tracks, lifecycle, events);
        this.letters = new Letters(books, accounts, holdings, uploads, removals, events);
        this.replacements = new Replacements(accounts, lifecycle, removals);
        this.walks = new Walks(books, accounts, removals);
        Archives archives = new Archives(accounts, tracks, holdings, lifecycle, uploads, removals, events);
        this.outcomes = new Outcomes(
                accounts, holdings, scheduler, lifecycle, archives, removals, settings.get(Keys.UNPACKED_SIZE));
    }

    /// @param version the command's offset
    void apply(Command command, long version) {
        if (walks.holdsBack(command, version)) {
            return;
        }
        accounts.begin(version);
        Scope scope = command.scope();
        CatalogEntry.Receipt receipt = null;
        switch (command) {
            case Command.Upload upload ->
                uploads.accept(upload, version, upload.items().size());
            case Command.Inbox inbox -> {
                letters.accept(inbox, version);
                if (inbox.requestId() != null) {
                    receipt = removals.receipt(scope, inbox.requestId(), true, version, List.of());
                }
            }
            case Command.Import part -> imports.accept(part, version);
            case Command.Retry retry -> uploads.retry(retry, version);
            case Command.DeleteDocument delete -> receipt = removals.deleteDocument(delete, version);
            case Command.DeleteUpload delete -> receipt = removals.deleteUpload(delete, version);
            case Command.EditGraph edit -> graphEdits.accept(edit, version);
            case Command.Whole whole -> {
                if (whole.action() == Command.Whole.Action.CLEAR) {
                    graphEdits.clear(scope);
                }
                walks.begin(whole, version);
            }
            case Command.Worked worked -> {
                for (Outcome outcome : worked.outcomes()) {
                    outcomes.book(scope, outcome);
                    // The outcomes after an archive's entries may need those entries listed.
                    if (outcome instanceof Outcome.Entries) {
                        accounts.flush();
                    }
                }
            }
            case Command.Extracted extracted -> extractions.book(extracted);
            case Command.Indexed indexed -> indexed.marks().forEach(mark -> outcomes.book(scope, mark));
            case Command.Shown shown -> shown.sights().forEach(sight -> outbox.release(scope, sight));
            case Command.Sighted sighted -> sighted.segments().forEach(segment -> holdings.sighted(segment, version));
        }
        scheduler.release(outcomes::start);
        tracks.touched().forEach(replacements::settle);
        extractions.release();

        // Documents go out first, so that a track or receipt never speaks of what readers cannot see yet.
        accounts.flush();
        tracks.flush();
        if (receipt != null) {
            removals.issue(receipt);
        }
    }

    /// Whether the command is likely to be one of many.
    boolean isAmidBacklog(Command command) {
        return accounts.filesWaiting() > Scheduler.FEW
                || (command instanceof Command.Extracted && extractions.hasBacklog());
    }

    boolean isWalking() {
        return walks.any();
    }

    /// Goes on with a command that touches a whole knowledge base and, once it is done, with those that waited for it.
    void walk() {
        CatalogEntry.Receipt receipt = walks.step();
        extractions.release();
        accounts.flush();
        tracks.flush();
        if (receipt != null) {
            removals.issue(receipt);
            for (Walks.Waiting next; (next = walks.next(receipt.scope())) != null; ) {
                apply(next.command(), next.version());
            }
        }
    }

    /// Lets go of what has been kept long enough.
    void expire() {
        lifecycle.expire();
        accounts.flush();
        tracks.expire();
        removals.expire();
        holdings.expire(scheduler::oldestOut);
    }

    /// Moves erasure on: in the changelog, for the reason that [Janitor] gives, and in the files.
    void tick() {
        books.delete(Janitor.TICK);
        books.flushFiles();
    }
}
