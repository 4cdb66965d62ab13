package dev.sluice.app.client;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Follows uploads to their end, with a bar on a terminal and a line now and then elsewhere.
final class Progress implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration LINE_INTERVAL = Duration.ofSeconds(5);
    private static final int POLLED_AT_ONCE = 16;

    /// An unfinished upload's counts when it was last asked.
    private record Counts(long total, long searchable, long finished) {}

    private final Client client;
    private final Report report;
    private final SequencedMap<String, Counts> open = new LinkedHashMap<>();
    private final @Nullable ProgressBar bar;
    private long unsent;
    private long lastPoll = System.nanoTime();
    private long lastLine = System.nanoTime();

    Progress(Client client, Report report, int files) {
        this.client = client;
        this.report = report;
        this.unsent = files;
        this.bar = Terminal.isInteractive() && files > 0
                ? new ProgressBarBuilder()
                        .setTaskName("Processed")
                        .setInitialMax(files)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis((int) POLL.toMillis())
                        .showSpeed()
                        .build()
                : null;
    }

    /// Follows one more upload.
    void add(String trackId, int files) {
        unsent -= files;
        open.put(trackId, new Counts(files, 0, 0));
        if (System.nanoTime() - lastPoll > POLL.toNanos()) {
            poll();
        }
    }

    /// A file could not be uploaded.
    void drop(String path, String code, String detail) {
        unsent--;
        report.error(path, code, detail);
    }

    void await() {
        while (!open.isEmpty()) {
            Client.pause(POLL);
            poll();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }

    /// Asks after a few uploads in turn, so that hundreds of them do not keep the server busy answering.
    private void poll() {
        for (int asked = Math.min(open.size(), POLLED_AT_ONCE); asked > 0; asked--) {
            Map.Entry<String, Counts> next = open.pollFirstEntry();
            String path = "/documents/status/" + next.getKey();
            JsonNode track = client.get(path + "?brief=true");
            switch (track.path("status").asString()) {
                case "pending" -> open.put(next.getKey(), next.getValue());
                case "processing" -> {
                    long failed = track.path("documents_failed").asLong();
                    open.put(
                            next.getKey(),
                            new Counts(
                                    track.path("documents_total").asLong(),
                                    track.path("documents_searchable").asLong(),
                                    track.path("documents_processed").asLong() + failed));
                }
                default -> report.add(client.get(path));
            }
        }
        lastPoll = System.nanoTime();
        show();
    }

    private void show() {
        long finished = report.finished()
                + open.values().stream().mapToLong(Counts::finished).sum();
        long total = report.finished()
                + unsent
                + open.values().stream().mapToLong(Counts::total).sum();
        long searchable = report.processed()
                + open.values().stream().mapToLong(Counts::searchable).sum();
        if (bar != null) {
            bar.maxHint(total).stepTo(finished).setExtraMessage(searchable + " searchable");
        } else if (System.nanoTime() - lastLine > LINE_INTERVAL.toNanos()) {
            lastLine = System.nanoTime();
            System.err.println("Processed " + finished + "/" + total + " (" + 100 * finished / Math.max(1, total)
                    + "%), " + searchable + " searchable");
        }
    }
}
