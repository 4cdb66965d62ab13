package dev.sluice.app.client;

import dev.sluice.core.ErrorCode;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Sends uploads on one thread, and follows them to their end on another.
public final class Progress implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final int POLLED_AT_ONCE = 16;

    /// An upload, with its counts when it was last asked.
    private static final class Followed {
        final String path;

        /// For an upload of an earlier run, the files in it that this run waits for.
        final @Nullable Set<String> resumed;

        /// What had finished before this run looked; negative until then.
        long before;

        long total;
        long searchable;
        long finished;

        Followed(String trackId, long total, @Nullable Set<String> resumed) {
            this.path = "/documents/status/" + trackId;
            this.total = total;
            this.resumed = resumed;
            this.before = resumed == null ? 0 : -1;
        }
    }

    private final Client client;
    private final Report report;
    private final Gauge gauge;
    private final Queue<Followed> open = new ConcurrentLinkedQueue<>();
    private final Queue<Followed> all = new ConcurrentLinkedQueue<>();
    private final AtomicLong unsent;
    private final AtomicLong bytesSent = new AtomicLong();
    private final AtomicLong bytesOnTheWay = new AtomicLong();

    /// @param files how many are to be sent, with so many `bytes`
    public Progress(Client client, Report report, int files, long bytes) {
        this.client = client;
        this.report = report;
        this.unsent = new AtomicLong(files);
        this.gauge = new Gauge(bytes);
    }

    /// Posts a request that answers with a track, and follows that.
    public void send(String path, Client.@Nullable Body body, int files, long bytes) throws Client.Refusal {
        try {
            // A form is longer than its files.
            double share = body == null ? 0 : (double) bytes / body.length();
            String trackId = client.send("POST", path, body, written -> bytesOnTheWay.set((long) (share * written)))
                    .path("track_id")
                    .asString();
            follow(new Followed(trackId, files, null));
            unsent.addAndGet(-files);
            bytesSent.addAndGet(bytes);
            report.sent(trackId, files, bytes);
        } finally {
            bytesOnTheWay.set(0);
        }
    }

    /// Waits for these files of an earlier upload too.
    public void resume(String trackId, Set<String> names) {
        follow(new Followed(trackId, 0, names));
    }

    /// A file could not be uploaded.
    public void drop(String name, long bytes, String code, String detail) {
        unsent.decrementAndGet();
        bytesSent.addAndGet(bytes);
        report.drop(name, code, detail);
    }

    /// Returns once the sending has ended, and all that it sent is processed.
    public void await(Runnable sending) {
        CompletableFuture<Void> sent =
                CompletableFuture.runAsync(sending, Thread.ofPlatform().daemon()::start);
        while (!sent.isDone() || (!open.isEmpty() && !sent.isCompletedExceptionally())) {
            // Sending may be over at once.
            Client.pause(sent.isDone() || !open.isEmpty() ? POLL : Duration.ofMillis(20));
            // A few in turn, so that hundreds of uploads do not keep the server busy answering.
            for (int asked = Math.min(open.size(), POLLED_AT_ONCE); asked > 0; asked--) {
                poll(open.remove());
            }
            gauge.show(
                    sum(upload -> upload.finished),
                    sum(upload -> upload.searchable),
                    sum(upload -> upload.total) + unsent.get(),
                    bytesSent.get() + bytesOnTheWay.get());
        }
        sent.join();
    }

    /// As [#await], for one request.
    void await(String path, Client.@Nullable Body body, int files) {
        await(() -> {
            try {
                send(path, body, files, body == null ? 0 : body.length());
            } catch (Client.Refusal refusal) {
                throw refusal.failure();
            }
        });
    }

    @Override
    public void close() {
        gauge.close();
    }

    private void follow(Followed upload) {
        all.add(upload);
        open.add(upload);
    }

    private void poll(Followed upload) {
        JsonNode track;
        try {
            track = client.send("GET", upload.path + "?brief=true", null, _ -> {});
        } catch (Client.Refusal refusal) {
            // An earlier run's track may have been forgotten, or be another caller's.
            if (upload.resumed != null && refusal.code.equals(ErrorCode.TRACK_NOT_FOUND.name())) {
                return;
            }
            throw refusal.failure();
        }
        String status = track.path("status").asString();
        if (!status.equals("pending")) {
            long finished = track.path("documents_processed").asLong()
                    + track.path("documents_failed").asLong();
            upload.before = upload.before < 0 ? finished : upload.before;
            upload.total = track.path("documents_total").asLong() - upload.before;
            upload.searchable = Math.max(0, track.path("documents_searchable").asLong() - upload.before);
            upload.finished = finished - upload.before;
            track.path("waiting_for")
                    .forEach(cause -> Terminal.noteOnce(
                            cause.path("error_code").asString(""),
                            "Waiting: " + cause.path("detail").asString("")));
        }
        if (status.equals("pending") || status.equals("processing")) {
            open.add(upload);
        } else if (upload.resumed == null) {
            report.add(client.get(upload.path));
        } else {
            report.addErrors(client.get(upload.path), upload.resumed);
        }
    }

    private long sum(ToLongFunction<Followed> count) {
        return all.stream().mapToLong(count).sum();
    }
}
