package dev.sluice.processor.ledger;

import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.Receipt;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import java.util.function.Predicate;

/// Deletes. Work that is in flight for a closed account is discarded when it is reported.
final class Removals {
    private static final Duration KEEP_RECEIPTS = Duration.ofMinutes(10);

    private final Books books;
    private final Accounts accounts;
    private final Tracks tracks;
    private final Lifecycle lifecycle;
    private final Events events;
    private final Timers receipts;

    Removals(Books books, Accounts accounts, Tracks tracks, Lifecycle lifecycle, Events events) {
        this.books = books;
        this.accounts = accounts;
        this.tracks = tracks;
        this.lifecycle = lifecycle;
        this.events = events;
        this.receipts = new Timers(books, "receipts", KEEP_RECEIPTS);
    }

    Receipt deleteDocument(Command.DeleteDocument delete, long version) {
        Account account = accounts.find(delete.scope(), delete.documentId());
        if (account == null || !account.isOpenTo(delete.author())) {
            return receipt(delete.scope(), delete.requestId(), false, version, List.of());
        }
        Account upload = accounts.upload(account);
        upload.lacking |= account.isEntry();
        if (account.isEntry() && upload.file != null) {
            books.put(floor(upload, account.id()), version);
        }
        Receipt receipt = receipt(delete.scope(), delete.requestId(), true, version, List.of(account));
        remove(account, Lifecycle.DELETED);
        lifecycle.closeIfEmpty(upload);
        return receipt;
    }

    /// Where the upload is one of two versions of a document, the other one stays.
    Receipt deleteUpload(Command.DeleteUpload delete, long version) {
        List<Account> brought = accounts.broughtBy(delete.scope(), delete.trackId()).stream()
                .filter(account -> account.isOpenTo(delete.author()))
                .toList();
        List<Account> whole = new ArrayList<>();
        for (Account account : brought) {
            Revision settled = account.answersQuestions() ? account.settled : null;
            if (!account.latest.trackId().equals(delete.trackId())) {
                removeEntries(account, _ -> true, Lifecycle.DELETED);
                lifecycle.dropContent(account);
                account.settled = null;
            } else if (settled != null && !settled.trackId().equals(delete.trackId())) {
                revert(account, settled);
            } else {
                whole.add(account);
            }
        }
        boolean found = !brought.isEmpty() || tracks.isVisible(delete.scope(), delete.trackId(), delete.author());
        Receipt receipt = receipt(delete.scope(), delete.requestId(), found, version, whole);
        whole.forEach(account -> remove(account, Lifecycle.DELETED));
        return receipt;
    }

    /// Whether an entry was deleted after the archive that is now being unpacked was uploaded.
    boolean deletedSince(Account archive, String entryId) {
        Long floor = books.get(floor(archive, entryId), Long.class);
        return floor != null && floor > archive.seen;
    }

    /// Closes an account, and those of its entries.
    ///
    /// @param reason what the tracks that still wait for it are told
    void remove(Account account, Problem reason) {
        removeEntries(account, _ -> true, reason);
        // An entry that turns out to be no document was never announced as one.
        boolean unwanted = reason.equals(Lifecycle.DELETED) || reason.equals(Lifecycle.SUPERSEDED);
        if (account.live != null || (unwanted && !account.archive)) {
            events.deleted(account, accounts.version(), reason);
        }
        lifecycle.abandon(account, Notice.Kind.SKIPPED, reason);
        lifecycle.dropContent(account);
        lifecycle.releaseFile(account);
        if (account.isEntry()) {
            accounts.upload(account).entries--;
        }
        accounts.delete(account);
    }

    void removeEntries(Account archive, Predicate<Account> which, Problem reason) {
        accounts.forEachEntry(archive, entry -> {
            if (which.test(entry)) {
                remove(entry, reason);
            }
        });
    }

    /// Publishes a receipt, to be forgotten after a while.
    void issue(Receipt receipt) {
        books.publish(receipt);
        receipts.set(receipt.scope(), receipt.key());
    }

    void expire() {
        receipts.fire(timer -> books.send(Topic.CATALOG, timer.id(), null));
    }

    private void revert(Account account, Revision settled) {
        lifecycle.abandon(account, Notice.Kind.SKIPPED, Lifecycle.DELETED);
        lifecycle.releaseFile(account);
        events.reverted(account);
        account.latest = settled;
        account.error = null;
        account.archive = account.live == null;
        // The cancelled version may have replaced some of the entries.
        account.lacking = true;
        lifecycle.enter(account, State.PARSED);
        lifecycle.setStale(account, false);
    }

    Receipt receipt(Scope scope, String requestId, boolean found, long version, List<Account> removed) {
        LongSummaryStatistics chunks = new LongSummaryStatistics();
        Consumer<Account> count = account -> {
            if (!account.isOnlyAnArchive()) {
                chunks.accept(account.live == null ? 0 : account.live.content().chunkCount());
            }
        };
        removed.forEach(count.andThen(account -> accounts.forEachEntry(account, count)));
        List<String> uploadIds = removed.stream()
                .filter(account -> !account.isEntry())
                .map(Account::id)
                .toList();
        return new Receipt(scope, requestId, found, version, uploadIds, (int) chunks.getCount(), chunks.getSum());
    }

    private static String floor(Account archive, String entryId) {
        return "floor/" + archive.scope().key() + "/" + entryId;
    }
}
