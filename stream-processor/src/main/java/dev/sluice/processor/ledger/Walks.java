package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry.Receipt;
import dev.sluice.core.records.Command;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Commands that touch every document of a knowledge base. One transaction could not hold them, so each goes a slice
/// at a time, and the knowledge base's later commands wait their turn behind it.
final class Walks {
    private static final int SLICE = 2_000;

    /// @param after the last id that has been visited
    private record Walk(Command.Whole command, long version, String after, int documents, long chunks) {}

    record Waiting(Command command, long version) {}

    private final Books books;
    private final Accounts accounts;
    private final Removals removals;
    private final Fifo<Scope> walking;

    Walks(Books books, Accounts accounts, Removals removals) {
        this.books = books;
        this.accounts = accounts;
        this.removals = removals;
        this.walking = new Fifo<>(books, "walks", Scope.class);
    }

    void begin(Command.Whole command, long version) {
        books.put(key(command.scope()), new Walk(command, version, "", 0, 0));
        walking.add(command.scope());
    }

    boolean any() {
        return !walking.isEmpty();
    }

    /// Keeps a command for later if its knowledge base is being walked. Reports of work are never kept waiting.
    boolean holdsBack(Command command, long version) {
        boolean wait = !(command instanceof Command.Report) && books.has(key(command.scope()));
        if (wait) {
            waiting(command.scope()).add(new Waiting(command, version));
        }
        return wait;
    }

    /// Walks one slice, if any walk is under way.
    ///
    /// @return the receipt of a walk that has ended
    @Nullable
    Receipt step() {
        Scope scope = walking.poll();
        if (scope == null) {
            return null;
        }
        Walk walk = requireNonNull(books.get(key(scope), Walk.class));
        accounts.begin(walk.version());
        List<Account> slice = accounts.after(scope, walk.after(), SLICE);
        int documents = walk.documents();
        long chunks = walk.chunks();
        for (Account account : slice) {
            if (walk.command().action() == Command.Whole.Action.REBUILD) {
                account.live = account.live == null ? null : account.live.reloaded();
            } else if (!account.isEntry()) {
                Receipt removed = removals.receipt(scope, "", true, 0, List.of(account));
                documents += removed.documents();
                chunks += removed.chunks();
                removals.remove(account, Lifecycle.DELETED);
            }
        }
        accounts.flush();
        if (slice.size() == SLICE) {
            books.put(
                    key(scope),
                    new Walk(walk.command(), walk.version(), slice.getLast().id(), documents, chunks));
            walking.add(scope);
            return null;
        }
        books.delete(key(scope));
        return new Receipt(scope, walk.command().requestId(), true, walk.version(), List.of(), documents, chunks);
    }

    /// The next command that waited, unless another walk has begun.
    @Nullable
    Waiting next(Scope scope) {
        return books.has(key(scope)) ? null : waiting(scope).poll();
    }

    private Fifo<Waiting> waiting(Scope scope) {
        return new Fifo<>(books, "waiting/" + scope.key(), Waiting.class);
    }

    private static String key(Scope scope) {
        return "walk/" + scope.key();
    }
}
