package dev.sluice.indexer;

import static java.util.Objects.requireNonNull;

import dev.sluice.store.Progress;
import dev.sluice.store.Projection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;

/// A delete's receipt tells a caller that reads no longer show what was deleted. Those documents lie in any partition,
/// and another may lag: it could even show one for the first time. So a receipt waits until reads show all partitions
/// as far as they went when it arrived.
final class HeldReceipts {
    /// No caller waits as long as this.
    private static final Duration LONGEST = Duration.ofSeconds(30);

    private record Batch(List<CatalogLog.Change> receipts, Map<Integer, Long> ends, Deadline deadline) {}

    private final CatalogLog log;
    private final Projection store;
    private final List<CatalogLog.Change> fresh = new ArrayList<>();
    private final Queue<Batch> batches = new ArrayDeque<>();

    HeldReceipts(CatalogLog log, Projection store) {
        this.log = log;
        this.store = store;
    }

    boolean isEmpty() {
        return fresh.isEmpty() && batches.isEmpty();
    }

    void add(CatalogLog.Change receipt) {
        fresh.add(receipt);
    }

    /// Lowers each partition's position to its first receipt that still waits.
    void holdBack(Map<Integer, Long> positions) {
        Stream.concat(fresh.stream(), batches.stream().flatMap(batch -> batch.receipts().stream()))
                .forEach(receipt -> positions.merge(receipt.partition(), receipt.offset(), Math::min));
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
            batches.remove().receipts().forEach(receipt -> store.put(requireNonNull(receipt.entry())));
        }
        return batches.size() < before;
    }
}
