package dev.sluice.ingest;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.BlobWriter;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.metrics.Trail;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Keys;
import dev.sluice.gateway.access.Caller;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// One upload request on its way to Kafka: its bytes as they arrive, then one command for all of them. Closing it
/// before [#accept] releases the bytes, so that none of the request is accepted.
final class Intake implements AutoCloseable {
    /// What the request says of all its items.
    record Options(boolean text, boolean replace, boolean reparse) {}

    /// A chunked or compressed body declares no size, and uploads run side by side.
    private static final long CHECK_DISK_EVERY = 4 << 20;

    private final Blobs blobs;
    private final CommandLog commands;
    private final Backpressure backpressure;
    private final Quotas quotas;
    private final Author author;
    private final Scope scope;
    private final String trackId;
    private final int maxItems;
    private final List<BlobWriter> writers = new ArrayList<>();
    private final List<CompletableFuture<BlobRef>> written = new ArrayList<>();
    private final byte[] buffer = new byte[32 << 10];
    private long begun = System.nanoTime();
    private int parts;
    private long unchecked;

    Intake(
            Blobs blobs,
            CommandLog commands,
            Backpressure backpressure,
            Quotas quotas,
            Caller caller,
            String trackId,
            int maxItems) {
        this.blobs = blobs;
        this.commands = commands;
        this.backpressure = backpressure;
        this.quotas = quotas;
        this.author = caller.author();
        this.scope = caller.scope();
        this.trackId = trackId;
        this.maxItems = maxItems;
    }

    String trackId() {
        return trackId;
    }

    void checkCount(int items) {
        if (items > maxItems) {
            throw new SluiceException(
                    ErrorCode.BATCH_TOO_LARGE,
                    "A request may have " + maxItems + " texts or files (" + Keys.BATCH_ITEMS.key()
                            + "). None was accepted: send them in several requests.");
        }
    }

    void add(InputStream bytes) throws IOException {
        checkCount(writers.size() + 1);
        BlobWriter writer = blobs.create(scope, BlobRef.Kind.FILE, trackId);
        try {
            for (int count; (count = bytes.read(buffer)) >= 0; ) {
                writer.write(buffer, 0, count);
                unchecked += count;
                if (unchecked > CHECK_DISK_EVERY) {
                    unchecked = 0;
                    backpressure.checkDisk(CHECK_DISK_EVERY);
                }
            }
            written.add(writer.finish());
        } catch (IOException | RuntimeException e) {
            abandon(List.of(writer));
            throw e;
        }
        writers.add(writer);
    }

    /// Returns the items' ids once the broker has the bytes and the command safe.
    ///
    /// @param labels one for each item, in the order in which they were added
    List<String> accept(List<Label> labels, Options options) {
        return acceptPart(labels, options, List.of(), true);
    }

    /// As [#accept], for the items added since the part before.
    List<String> acceptPart(List<Label> labels, Options options, List<CatalogEntry.Notice> notices, boolean last) {
        List<Command.Item> items = new ArrayList<>();
        for (int index = 0; index < labels.size(); index++) {
            Label label = labels.get(index);
            BlobRef blob = Sends.await(written.get(index));
            items.add(new Command.Item(
                    Ids.upload(scope, label.externalId(), label.path(), blob.sha256()), label, blob, options.text()));
        }
        backpressure.checkTime(begun);
        Command.Upload upload = new Command.Upload(
                scope,
                author,
                trackId,
                new Command.Part(parts, last, notices),
                items,
                options.replace(),
                options.reparse(),
                quotas.allow(scope, items));
        // From here the command may be in the log even if sending it fails, so the bytes must stay.
        writers.clear();
        written.clear();
        Sends.await(commands.append(upload));
        Trail.accepted(trackId, items.size());
        parts++;
        begun = System.nanoTime();
        return items.stream().map(Command.Item::id).toList();
    }

    @Override
    public void close() {
        abandon(List.copyOf(writers));
        writers.clear();
        written.clear();
    }

    /// In the background: with Kafka down it takes as long again as the failure did, and the caller should not wait.
    private static void abandon(List<BlobWriter> blobs) {
        if (!blobs.isEmpty()) {
            Thread.startVirtualThread(() -> blobs.forEach(BlobWriter::abandon));
        }
    }
}
