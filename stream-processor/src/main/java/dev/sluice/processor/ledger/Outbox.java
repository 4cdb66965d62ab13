package dev.sluice.processor.ledger;

import dev.sluice.core.Scope;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Event;

/// Writes to `events`, and holds an event back until reads show what it tells of. Whoever acts on it at once then
/// finds the failure listed, the document gone or the track ended.
final class Outbox {

    private record Held(long level, Event event) {}

    private final Books books;

    Outbox(Books books) {
        this.books = books;
    }

    void send(Event event) {
        books.announce(event);
    }

    /// Sends the event once an indexer has reported this much, or more, of the same document or track.
    void sendWhen(Scope scope, Command.Sight awaited, Event event) {
        queue(scope, awaited.id()).add(new Held(awaited.level(), event));
    }

    void release(Scope scope, Command.Sight shown) {
        Fifo<Held> queue = queue(scope, shown.id());
        for (Held held; (held = queue.pollIf(next -> next.level() <= shown.level())) != null; ) {
            send(held.event());
        }
    }

    private Fifo<Held> queue(Scope scope, String id) {
        return new Fifo<>(books, "events/" + scope.key() + "/" + id, Held.class);
    }
}
