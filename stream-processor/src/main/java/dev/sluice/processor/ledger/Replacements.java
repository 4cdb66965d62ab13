package dev.sluice.processor.ledger;

import dev.sluice.core.records.CatalogEntry.State;
import java.util.concurrent.atomic.AtomicBoolean;

/// Carries out `replace=true`: the older uploads of a name go once the new one answers in their place, and are marked
/// stale if it fails.
final class Replacements {
    private final Accounts accounts;
    private final Lifecycle lifecycle;
    private final Removals removals;

    Replacements(Accounts accounts, Lifecycle lifecycle, Removals removals) {
        this.accounts = accounts;
        this.lifecycle = lifecycle;
        this.removals = removals;
    }

    /// Does nothing while the track has documents that are still to be read.
    void settle(Tally tally) {
        if (tally.replacing.isEmpty() || !tally.allRead()) {
            return;
        }
        for (String id : tally.replacing) {
            Account successor = accounts.find(tally.identity.scope(), id);
            if (successor != null && !successor.inProgress()) {
                replaceNamesakes(successor, tally.identity);
            }
        }
        tally.replacing.clear();
    }

    private void replaceNamesakes(Account successor, Tally.Identity track) {
        AtomicBoolean answers = new AtomicBoolean(successor.live != null);
        accounts.forEachEntry(successor, entry -> answers.compareAndSet(false, entry.answersQuestions()));
        boolean succeeded = successor.state == State.PARSED && answers.get();
        for (Account older : accounts.named(successor.scope(), successor.path(), Integer.MAX_VALUE)) {
            if (older.seen >= Math.min(track.version(), successor.seen) || !older.isOpenTo(track.author())) {
                continue;
            }
            if (succeeded) {
                removals.remove(older, Lifecycle.SUPERSEDED);
            } else {
                lifecycle.setStale(older, true);
            }
        }
    }
}
