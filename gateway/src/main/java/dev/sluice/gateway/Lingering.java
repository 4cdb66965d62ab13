package dev.sluice.gateway;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;

/// Reads on for a moment after a refusal. Closing a socket with unread bytes resets it, and a client that is still
/// sending would then see a broken connection in place of the reason.
final class Lingering {
    private static final long MOST_BYTES = 16 << 20;
    private static final Duration LONGEST = Duration.ofSeconds(5);
    private static final Duration LONGEST_STALL = Duration.ofSeconds(1);

    private Lingering() {}

    /// Sends the response's body at once, and then discards what still comes of the request's.
    static void respond(Context context, byte[] body) {
        EndPoint socket = Departure.endPoint(context);
        long idleTime = socket.getIdleTimeout();
        try {
            context.res().setContentLength(body.length);
            context.res().getOutputStream().write(body);
            // Such a client sends nothing unless it is asked to.
            if (context.header("Expect") == null
                    || ServletContextRequest.getServletContextRequest(context.req())
                                    .getHttpInput()
                                    .getContentReceived()
                            > 0) {
                socket.setIdleTimeout(LONGEST_STALL.toMillis());
                discard(context.req().getInputStream());
            }
        } catch (IOException stalledOrGone) {
            socket.close();
        } finally {
            socket.setIdleTimeout(idleTime);
        }
    }

    private static void discard(InputStream rest) throws IOException {
        long end = System.nanoTime() + LONGEST.toNanos();
        byte[] buffer = new byte[8 << 10];
        long left = MOST_BYTES;
        for (int count; left > 0 && System.nanoTime() - end < 0 && (count = rest.read(buffer)) >= 0; ) {
            left -= count;
        }
    }
}
