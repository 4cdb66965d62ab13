package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A queue in the books. It finds its head by number, since a scan would wade through what was taken before.
final class Fifo<T> {
    private record Ends(long head, long tail) {}

    private final Books books;
    private final String key;
    private final Class<T> type;

    Fifo(Books books, String name, Class<T> type) {
        this.books = books;
        this.key = "queue/" + name;
        this.type = type;
    }

    boolean isEmpty() {
        return !books.has(key);
    }

    void add(T value) {
        Ends ends = requireNonNullElse(books.get(key, Ends.class), new Ends(0, 0));
        books.put(key + "#" + ends.tail(), value);
        books.put(key, new Ends(ends.head(), ends.tail() + 1));
    }

    @Nullable
    T peek() {
        Ends ends = books.get(key, Ends.class);
        return ends == null ? null : books.get(key + "#" + ends.head(), type);
    }

    @Nullable
    T poll() {
        return pollIf(_ -> true);
    }

    /// Takes the head, if there is one and it passes the test.
    @Nullable
    T pollIf(Predicate<T> test) {
        Ends ends = books.get(key, Ends.class);
        if (ends == null) {
            return null;
        }
        T head = requireNonNull(books.get(key + "#" + ends.head(), type));
        if (!test.test(head)) {
            return null;
        }
        books.delete(key + "#" + ends.head());
        if (ends.head() + 1 == ends.tail()) {
            books.delete(key);
        } else {
            books.put(key, new Ends(ends.head() + 1, ends.tail()));
        }
        return head;
    }
}
