package dev.sluice.worker;

import dev.sluice.core.parsing.Frames;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/// The working thread's end of the pipes to the runner.
final class RunnerLink {
    private final BlockingQueue<Order> orders = new LinkedBlockingQueue<>();
    private final OutputStream reports;

    RunnerLink(OutputStream reports) {
        this.reports = reports;
    }

    void deliver(Order order) {
        orders.add(order);
    }

    /// Waits for the next order, which must be of this type.
    <T extends Order> T next(Class<T> type) {
        while (true) {
            try {
                return type.cast(orders.take());
            } catch (InterruptedException _) {
                // A parser left the thread's flag set. Nothing here stops by interruption.
            }
        }
    }

    void tell(Report report) {
        try {
            Frames.write(reports, report);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
