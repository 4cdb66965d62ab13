package dev.sluice.processor.ledger;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.metrics.Meters;
import dev.sluice.core.metrics.Trail;
import dev.sluice.core.records.CatalogEntry.Revision;
import java.time.Duration;
import java.time.Instant;

/// Counts and logs the steps of documents. The ledger takes each step once, however often its job ran or was reported.
/// Each method is called before the account changes.
final class Milestones {
    private Milestones() {}

    static void accepted(Revision revision) {
        Meters.reached(Meters.Stage.ACCEPTED, revision.size());
    }

    static void parsing(Account account, Instant now) {
        Meters.waited(Meters.Wait.QUEUE, Duration.between(account.updatedAt, now));
    }

    static void parsed(Account account, Instant now) {
        Meters.waited(Meters.Wait.PARSE, Duration.between(account.updatedAt, now));
        Meters.reached(Meters.Stage.PARSED, account.latest.size());
    }

    static void indexing(Account account, Account.Stage reached, Instant now) {
        Duration sinceParsed = Duration.between(account.updatedAt, now);
        if (account.stage == Account.Stage.WAITING) {
            Meters.waited(Meters.Wait.INDEX, sinceParsed);
            Meters.reached(Meters.Stage.SEARCHABLE, account.latest.size());
        }
        if (reached == Account.Stage.EMBEDDED) {
            Meters.waited(Meters.Wait.EMBED, sinceParsed);
            Meters.reached(Meters.Stage.PROCESSED, account.latest.size());
            Trail.processed(account.latest.trackId(), account.id());
        }
    }

    static void failing(Account account, ErrorCode reason) {
        Meters.failed(reason, account.latest.size());
        Trail.failed(account.latest.trackId(), account.id(), reason);
    }
}
