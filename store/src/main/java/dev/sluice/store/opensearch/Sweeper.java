package dev.sluice.store.opensearch;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Deletes the rows that no read counts any more, while the writer goes on.
final class Sweeper {
    /// Deleting or rewriting much can take this long.
    private static final Duration LONG_TIME = Duration.ofHours(6);

    private final Index index;
    private final Set<String> begun = new HashSet<>();
    private final Queue<String> swept = new ConcurrentLinkedQueue<>();
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    Sweeper(Index index) {
        this.index = index;
    }

    /// Deletes all that is not to count, and has OpenSearch rewrite the files that hold deleted rows. It keeps such a
    /// row until a flush covers it, and the old files until the next refresh and flush.
    static void expunge(Index index, Manifests manifests) {
        delete(index, manifests.garbage());
        for (String path : List.of(
                "/_flush", "/_refresh", "/_forcemerge?only_expunge_deletes=true", "/_refresh", "/_flush?force=true")) {
            index.send("POST", path, null, LONG_TIME);
        }
    }

    /// Begins on those of these editions that it has not met yet, and on the rows that match the other conditions.
    void sweep(Set<String> editions, List<Object> others) {
        List<String> fresh =
                editions.stream().filter(edition -> !begun.contains(edition)).toList();
        if (fresh.isEmpty() && others.isEmpty()) {
            return;
        }
        begun.addAll(fresh);
        List<Object> conditions = new ArrayList<>(others);
        conditions.add(Where.anyOf(Rows.EDITION, fresh));
        last = last.thenRunAsync(
                () -> {
                    delete(index, conditions);
                    swept.addAll(fresh);
                },
                Thread::startVirtualThread);
    }

    /// The editions whose rows have gone since the last call. A sweep that failed is thrown here.
    Set<String> takeSwept(boolean wait) {
        if (wait || last.isDone()) {
            try {
                last.join();
            } catch (CompletionException e) {
                throw Connection.unavailable(requireNonNullElse(e.getCause(), e));
            }
        }
        Set<String> gone = new HashSet<>();
        for (String edition; (edition = swept.poll()) != null; ) {
            gone.add(edition);
        }
        begun.removeAll(gone);
        return gone;
    }

    /// A conflict means that another sweeper was first.
    private static void delete(Index index, List<Object> conditions) {
        index.send(
                "POST",
                "/_delete_by_query?conflicts=proceed&refresh=true",
                Map.of("query", Where.either(conditions)),
                LONG_TIME);
    }
}
