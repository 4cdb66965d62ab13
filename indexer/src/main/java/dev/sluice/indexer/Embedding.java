package dev.sluice.indexer;

import dev.sluice.store.Edition;
import dev.sluice.store.Vectors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Finds the chunks that lack vectors, hands them to the [EmbeddingThreads] and stores what comes back. The newest
/// documents, the smallest and the oldest take turns, so that neither a backlog nor a stream of uploads starves the
/// rest. It remembers nothing that the store cannot tell it again.
final class Embedding {
    static final int SLICE = 8;
    private static final int DOCUMENTS_A_LOOK = 100;
    /// About half a second of work for a thread: enough to outlast the writer's other turns, and soon done.
    private static final int CHARS_A_THREAD = 24_000;

    private static final int ALL_OUT = -1;

    private static final class Progress {
        final Edition edition;
        /// The first chunk that has not been handed out, or [#ALL_OUT].
        int next;

        int slicesOut;

        Progress(Edition edition) {
            this.edition = edition;
        }

        int size() {
            return edition.live().content().chunkCount();
        }
    }

    private record Done(Progress progress, List<Vectors.Gap> gaps) {}

    private final Vectors store;
    private final EmbeddingThreads threads;
    private final Reports reports;
    private final Map<String, Progress> byEdition = new HashMap<>();
    /// One queue for each order. Documents may be in several.
    private final Deque<Deque<Progress>> turns = new ArrayDeque<>();

    private final Queue<Done> done = new ConcurrentLinkedQueue<>();
    private boolean mayHaveMore = true;
    private int charsOut;
    private int slicesOut;

    Embedding(Vectors store, EmbeddingThreads threads, Reports reports) {
        this.store = store;
        this.threads = threads;
        this.reports = reports;
    }

    /// Notes that the next refresh shows new documents.
    void expectMore() {
        mayHaveMore = true;
    }

    boolean isRunning() {
        return slicesOut > 0;
    }

    boolean hasWorkAtHand() {
        return !turns.isEmpty() && charsOut < CHARS_A_THREAD * threads.count();
    }

    /// Looks for work in what the store now shows.
    void refreshed() {
        if (!mayHaveMore && turns.size() == Vectors.Order.values().length) {
            return;
        }
        mayHaveMore = false;
        turns.clear();
        byEdition.values().removeIf(progress -> progress.next == 0 || !store.isLive(progress.edition));
        for (Vectors.Order order : Vectors.Order.values()) {
            Deque<Progress> queue = new ArrayDeque<>();
            for (Edition edition : store.unembedded(order, DOCUMENTS_A_LOOK)) {
                queue.add(byEdition.computeIfAbsent(edition.id(), _ -> new Progress(edition)));
            }
            if (queue.isEmpty()) {
                return;
            }
            turns.add(queue);
        }
    }

    /// Takes a turn. If it wrote anything, says how soon that should show.
    Optional<RefreshPace.Urgency> work(Deadline deadline) {
        boolean wrote = false;
        while (!done.isEmpty() && !deadline.passed()) {
            Done slice = done.remove();
            charsOut -= chars(slice.gaps());
            slicesOut--;
            slice.progress().slicesOut--;
            write(slice.progress(), slice.gaps());
            wrote = true;
        }
        while (hasWorkAtHand() && !deadline.passed()) {
            Deque<Progress> queue = turns.removeFirst();
            Progress progress = queue.getFirst();
            if (progress.next != ALL_OUT) {
                wrote |= handOut(progress);
            } else {
                queue.removeFirst();
            }
            if (!queue.isEmpty()) {
                turns.addLast(queue);
            }
        }
        // With nothing left to hand out, only a refresh finds more work, or shows that all is done.
        return wrote
                ? Optional.of(turns.isEmpty() ? RefreshPace.Urgency.SOON : RefreshPace.Urgency.LATER)
                : Optional.empty();
    }

    private boolean handOut(Progress progress) {
        int end = Math.min(progress.next + SLICE, progress.size());
        List<Vectors.Gap> gaps = store.gaps(progress.edition, progress.next, end);
        progress.next = end < progress.size() ? end : ALL_OUT;
        List<Vectors.Gap> unknown =
                gaps.stream().filter(gap -> gap.known().isEmpty()).toList();
        if (!unknown.isEmpty()) {
            charsOut += chars(unknown);
            slicesOut++;
            progress.slicesOut++;
            threads.embed(unknown, filled -> done.add(new Done(progress, filled)));
        }
        write(progress, gaps.stream().filter(gap -> gap.known().isPresent()).toList());
        return unknown.isEmpty() || unknown.size() < gaps.size();
    }

    private void write(Progress progress, List<Vectors.Gap> gaps) {
        if (store.isLive(progress.edition)) {
            store.fill(progress.edition, gaps);
        } else {
            progress.next = ALL_OUT;
        }
        if (progress.next == ALL_OUT && progress.slicesOut == 0) {
            store.markEmbedded(progress.edition).ifPresent(document -> reports.add(document, true));
            byEdition.remove(progress.edition.id());
        }
    }

    private static int chars(List<Vectors.Gap> gaps) {
        return gaps.stream().mapToInt(gap -> gap.text().length()).sum();
    }
}
