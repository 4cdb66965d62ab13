package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.settings.Keys;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;
import picocli.CommandLine;

/// Whether a crowd of visitors leaves anything behind in the heap.
@CommandLine.Command(
        name = "flood",
        description = "Visitors with distinct addresses and session ids, through a trusted proxy on loopback.")
final class FloodBenchmark implements Callable<Integer> {
    /// A refusal takes 200 ms, so it takes many connections to send a million in minutes.
    private static final int CONNECTIONS = 2_000;

    private static final String BODY = "{\"query\":\"Who is there?\"}";

    @CommandLine.Option(names = "--visitors", description = "By default, a million.")
    int visitors = 1_000_000;

    private final AtomicInteger next = new AtomicInteger();

    @Override
    public Integer call() throws Exception {
        try (Target target =
                new Target(Map.of(Keys.PUBLIC_KB.variable(), "help", Keys.TRUSTED_PROXIES.variable(), "127.0.0.1"))) {
            Measures.print("live heap at the start", "%d MiB", target.liveHeapMiB());
            for (int until : new int[] {visitors / 10, visitors / 2, visitors}) {
                try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                    Callable<Boolean> connection = () -> send(target.port(), until);
                    for (Future<Boolean> ended : threads.invokeAll(Collections.nCopies(CONNECTIONS, connection))) {
                        ended.get();
                    }
                }
                next.set(until);
                Measures.print("live heap after " + until + " visitors", "%d MiB", target.liveHeapMiB());
            }
        }
        return 0;
    }

    private boolean send(int port, int until) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1));
            for (int visitor; (visitor = next.getAndIncrement()) < until; ) {
                String address = "2001:db8:" + Integer.toHexString(visitor >> 16) + ":"
                        + Integer.toHexString(visitor & 0xffff) + "::1";
                socket.getOutputStream()
                        .write(("POST /query HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: " + address
                                        + "\r\nX-Session-ID: s" + visitor + "\r\nContent-Length: " + BODY.length()
                                        + "\r\n\r\n" + BODY)
                                .getBytes(UTF_8));
                String status = requireNonNull(in.readLine(), "The server hung up");
                if (!status.contains(" 429 ") && !status.contains(" 200 ")) {
                    throw new IOException(status);
                }
                long length = 0;
                for (String header = in.readLine(); header != null && !header.isEmpty(); header = in.readLine()) {
                    length = header.startsWith("Content-Length: ") ? Long.parseLong(header.substring(16)) : length;
                }
                IOUtils.skipFully(in, length);
            }
        }
        return true;
    }
}
