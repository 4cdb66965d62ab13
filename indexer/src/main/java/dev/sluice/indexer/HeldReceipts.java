package dev.sluice.indexer;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Progress;
import dev.sluice.store.Projection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/// A delete's receipt tells a caller that reads no longer show what was deleted. Those documents lie in any partition,
/// and another may lag: it could even show one for the first time. So a receipt waits until reads show all partitions
/// as far as they went when it arrived.
final class HeldReceipts {
    /// No caller waits as long as this.
    private static final Duration LONGEST = Duration.ofSeconds(30);

    private record Batch(List<CatalogEntry.Receipt> receipts, Map<Integer, Long> ends, Deadline deadline) {}

    private final CatalogLog log;
    private final Projection store;
    private final List<CatalogEntry.Receipt> fresh = new ArrayList<>();
    private final Queue<Batch> batches = new ArrayDeque<>();

    HeldReceipts(CatalogLog log, Projection store) {
        this.log = log;
        this.store = store;
    }

    boolean isEmpty() {
        return fresh.isEmpty() && batches.isEmpty();
    }

    void add(CatalogEntry.Receipt receipt) {
        fresh.add(receipt);
    }

    /// Writes those whose time has come. Returns whether there were any.
    boolean release() {
        if (!fresh.isEmpty()) {
            batches.add(new Batch(List.copyOf(fresh), log.ends(), Deadline.in(LONGEST)));
            fresh.clear();
        }
        if (batches.isEmpty()) {
            return false;
        }
        Progress shown = store.shown();
        int before = batches.size();
        while (!batches.isEmpty()
                && (shown.reaches(batches.element().ends())
                        || batches.element().deadline().passed())) {
            batches.remove().receipts().forEach(store::put);
        }
        return batches.size() < before;
    }
}
