package dev.sluice.ingest;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Letter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Keeps the inbox just ahead of the ledger. A million records at once would lie in the log before every other upload
/// and delete, and the backlog that the store shows would not count them. Not thread-safe.
final class InboxPace {

    private static final int LETTERS_A_STRETCH = 500;
    private static final long MOST_BYTES_A_STRETCH = 32 << 20;

    /// A stretch this old has been shown, and the ledger may have erased its receipt since.
    private static final Duration LONG_AGO = Duration.ofMinutes(5);

    private final Holdings holdings;
    private final long bytesAStretch;
    private Supplier<Optional<Boolean>> previous = () -> Optional.of(true);
    private long previousAt = System.nanoTime();
    private int letters;
    private long bytes;

    InboxPace(Holdings holdings, long backlogSize) {
        this.bytesAStretch = Math.min(MOST_BYTES_A_STRETCH, backlogSize / 8);
        this.holdings = holdings;
    }

    /// Counts a command that is about to be sent. If it ends a stretch, this first waits for the store to show the
    /// stretch before.
    ///
    /// @return the id under which the command should ask for a receipt, if it ends a stretch
    @Nullable
    String admit(Scope scope, List<Letter> sent) {
        letters += sent.size();
        for (Letter letter : sent) {
            bytes += letter instanceof Letter.File file ? file.item().blob().size() : 0;
        }
        if (letters < LETTERS_A_STRETCH && bytes < bytesAStretch) {
            return null;
        }
        if (System.nanoTime() - previousAt < LONG_AGO.toNanos()) {
            var _ = new Patience().await(previous);
        }
        previousAt = System.nanoTime();
        String requestId = Ids.random(12);
        previous =
                () -> holdings.read(catalog -> catalog.receipt(scope, requestId).isPresent())
                        .filter(shown -> shown);
        letters = 0;
        bytes = 0;
        return requestId;
    }
}
