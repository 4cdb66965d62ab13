package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Job.Priority;
import dev.sluice.core.records.Job.Task;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Holds the backlog, and releases only a window of it to the runners: so a new upload waits behind the window, never
/// behind the backlog. Each priority has its own window, and within it tenants take turns.
final class Scheduler {
    /// Up to this many files that came together count as single uploads.
    static final int FEW = 8;

    private static final String FLIGHT = "flight/";

    /// A version's place in a queue. It is void if that version has since been replaced or deleted.
    record Ticket(Scope scope, String id, long version) {}

    private final Books books;

    Scheduler(Books books) {
        this.books = books;
    }

    static Priority priorityOf(int filesTogether) {
        return filesTogether <= FEW ? Priority.SINGLE : Priority.BULK;
    }

    /// The most tasks that runners hold at once, for each partition.
    static int window(Priority priority) {
        return switch (priority) {
            case SINGLE -> 64;
            case BULK -> 1024;
            case SLOW -> 8;
        };
    }

    void enqueue(Account account, Priority priority) {
        String tenant = account.scope().tenant();
        Fifo<Ticket> queue = queue(priority, tenant);
        if (queue.isEmpty()) {
            turns(priority).add(tenant);
        }
        queue.add(new Ticket(account.scope(), account.id(), account.latest.version()));
    }

    /// Frees a task's place in its window. A repeated report frees nothing.
    void landed(Ticket ticket) {
        Priority priority = books.get(flight(ticket), Priority.class);
        if (priority != null) {
            books.delete(flight(ticket));
            books.put(counter(priority), inFlight(priority) - 1);
        }
    }

    /// Whether the task is with the runners as one of the slow lane.
    boolean isSlow(Ticket ticket) {
        return books.get(flight(ticket), Priority.class) == Priority.SLOW;
    }

    /// The lowest version among the tasks that runners hold, or more than any if they hold none.
    long oldestOut() {
        return books.under(FLIGHT, Integer.MAX_VALUE).stream()
                .mapToLong(key -> Long.parseLong(key.substring(key.lastIndexOf('/') + 1)))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /// Fills the windows.
    ///
    /// @param start gives a ticket's task, or null if there is nothing to do for it
    void release(Function<Ticket, @Nullable Task> start) {
        for (Priority priority : Priority.values()) {
            int jobSize = priority == Priority.BULK ? Job.MAX_TASKS : 1;
            Fifo<String> turns = turns(priority);
            while (!turns.isEmpty() && inFlight(priority) + jobSize <= window(priority)) {
                String tenant = requireNonNull(turns.poll());
                Fifo<Ticket> queue = queue(priority, tenant);
                releaseTurn(queue, priority, jobSize, start);
                if (!queue.isEmpty()) {
                    turns.add(tenant);
                }
            }
        }
    }

    private void releaseTurn(Fifo<Ticket> queue, Priority priority, int size, Function<Ticket, @Nullable Task> start) {
        Map<Scope, List<Task>> jobs = new LinkedHashMap<>();
        int released = 0;
        for (Ticket ticket; released < size && (ticket = queue.poll()) != null; ) {
            Task task = start.apply(ticket);
            if (task != null) {
                books.put(flight(ticket), priority);
                jobs.computeIfAbsent(ticket.scope(), _ -> new ArrayList<>()).add(task);
                released++;
            }
        }
        books.put(counter(priority), inFlight(priority) + released);
        jobs.forEach((scope, tasks) ->
                books.send(Topic.JOBS, tasks.getFirst().documentId(), Format.write(new Job(scope, priority, tasks))));
    }

    private int inFlight(Priority priority) {
        return requireNonNullElse(books.get(counter(priority), Integer.class), 0);
    }

    private Fifo<String> turns(Priority priority) {
        return new Fifo<>(books, "turns/" + priority, String.class);
    }

    private Fifo<Ticket> queue(Priority priority, String tenant) {
        return new Fifo<>(books, "tickets/" + priority + "/" + tenant, Ticket.class);
    }

    private static String counter(Priority priority) {
        return "in-flight/" + priority;
    }

    private static String flight(Ticket ticket) {
        return FLIGHT + ticket.scope().key() + "/" + ticket.id() + "/" + ticket.version();
    }
}
