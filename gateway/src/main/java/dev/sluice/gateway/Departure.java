package dev.sluice.gateway;

import io.javalin.http.Context;
import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.jspecify.annotations.Nullable;

/// Notices a client that leaves while nothing is being written to it, which Jetty does not.
final class Departure {
    private Departure() {}

    /// Does the work, and interrupts it if the client closes the connection.
    static <T> T interrupting(Context context, Supplier<T> work) throws IOException {
        SocketChannel channel = (SocketChannel) endPoint(context).getTransport();
        AtomicReference<@Nullable Thread> worker = new AtomicReference<>(Thread.currentThread());
        try (Selector selector = Selector.open()) {
            channel.register(selector, SelectionKey.OP_READ);
            Thread.startVirtualThread(() -> {
                if (closes(selector, channel)) {
                    synchronized (worker) {
                        Optional.ofNullable(worker.get()).ifPresent(Thread::interrupt);
                    }
                }
            });
            return work.get();
        } finally {
            synchronized (worker) {
                worker.set(null);
                Thread.interrupted();
            }
        }
    }

    static EndPoint endPoint(Context context) {
        return ServletContextRequest.getServletContextRequest(context.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint();
    }

    /// A socket that is readable with nothing to read has been closed. Bytes would be a pipelined request, and stay
    /// Jetty's.
    private static boolean closes(Selector selector, SocketChannel channel) {
        try {
            return selector.select() > 0 && channel.socket().getInputStream().available() == 0;
        } catch (ClosedSelectorException workEnded) {
            return false;
        } catch (IOException reset) {
            return true;
        }
    }
}
