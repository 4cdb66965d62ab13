package dev.sluice.events.stream;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/// The newest pages of the topic, shared by all listeners. Thread-safe.
final class Window {
    private final long mostBytes;
    private final Deque<Page> pages = new ArrayDeque<>();
    private long bytes;

    Window(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /// Takes the page that follows the last one.
    synchronized void add(Page page) {
        pages.add(page);
        bytes += page.weight();
        while (bytes > mostBytes && pages.size() > 1) {
            bytes -= pages.remove().weight();
        }
        notifyAll();
    }

    synchronized void clear() {
        pages.clear();
        bytes = 0;
    }

    /// The first page that goes beyond the cursor, which is empty if none comes in that time. Nothing if the cursor is
    /// behind the window.
    synchronized Optional<Page> after(Cursor cursor, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (pages.isEmpty() || cursor.covers(pages.getLast().to())) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return Optional.of(new Page(cursor, cursor, List.of()));
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        Page first = pages.getLast();
        for (Page page : pages.reversed()) {
            if (cursor.covers(page.to())) {
                break;
            }
            first = page;
        }
        return Optional.of(first).filter(page -> cursor.covers(page.from()));
    }
}
